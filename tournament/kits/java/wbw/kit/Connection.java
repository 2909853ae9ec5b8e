package wbw.kit;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;

/** For the bridge alone: protocol 2's frames, on the process's real standard streams. */
public final class Connection {
    public static final int START = 1;
    public static final int TURNS = 2;
    public static final int END = 3;
    static final int ACTIONS = 4;
    static final int FAULT = 5;
    static final int MARKS = 6;

    private final DataInputStream input =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream output = new FileOutputStream(FileDescriptor.out);
    private final ByteArrayOutputStream queued = new ByteArrayOutputStream();
    private int kind;
    /** It serves frame after frame, and only grows. */
    private byte[] body = new byte[0];
    private int bodyLength;
    private long replies;

    public static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public boolean readHello() throws IOException {
        int next = input.read();
        while (next >= 0 && next != '\n') {
            next = input.read();
        }
        return next >= 0;
    }

    public void writeDeclaration(String declaration) throws IOException {
        output.write((declaration + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Reads a frame. False when the input has closed. */
    public boolean next() throws IOException {
        try {
            kind = Integer.reverseBytes(input.readInt());
            bodyLength = Integer.reverseBytes(input.readInt());
            if (body.length < bodyLength) {
                body = new byte[bodyLength];
            }
            input.readFully(body, 0, bodyLength);
            return true;
        } catch (EOFException closed) {
            return false;
        }
    }

    public int kind() {
        return kind;
    }

    public String text() {
        return new String(body, 0, bodyLength, StandardCharsets.UTF_8);
    }

    public DoubleBuffer numbers() {
        return ByteBuffer.wrap(body, 0, bodyLength).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    }

    public void reply() throws IOException {
        reply(buffer(0));
    }

    public synchronized void reply(ByteBuffer actions) throws IOException {
        System.err.flush();
        queue(ACTIONS, actions.array());
        queued.writeTo(output);
        queued.reset();
        replies++;
    }

    /** How many replies have gone, which tells one turn from the next. */
    synchronized long replies() {
        return replies;
    }

    /** Adds a JSON frame to the coming reply. */
    synchronized void queueJson(int frame, String message) {
        queue(frame, message.getBytes(StandardCharsets.UTF_8));
    }

    private void queue(int frame, byte[] bytes) {
        queued.write(buffer(8).putInt(frame).putInt(bytes.length).array(), 0, 8);
        queued.write(bytes, 0, bytes.length);
    }

    /** The start of a text, as a JSON string. */
    static String quoted(String text, int characters) {
        int[] start = text.codePoints().limit(characters).toArray();
        return Json.quote(new String(start, 0, start.length));
    }
}
