package wbw.kit;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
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

    private static final int HEADER_BYTES = 8;
    /** What a pipe holds. */
    private static final int CHUNK_BYTES = 1 << 16;

    private final InputStream input = new FileInputStream(FileDescriptor.in);
    private final OutputStream output = new FileOutputStream(FileDescriptor.out);
    private final ByteArrayOutputStream queued = new ByteArrayOutputStream();
    // These serve frame after frame, and only grow. A frame starts at the start of its buffer.
    private FrameBuffer received = new FrameBuffer(CHUNK_BYTES);
    private FrameBuffer reply = new FrameBuffer(HEADER_BYTES);
    private double[] numbers = new double[0];
    private int receivedBytes;
    private int frameBytes;
    private long replies;

    public boolean readHello() throws IOException {
        while (receive(frameBytes + 1)) {
            if (received.bytes[frameBytes++] == '\n') {
                return true;
            }
        }
        return false;
    }

    public void writeDeclaration(String line) throws IOException {
        output.write(line.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads a frame. False when the input has closed. */
    public boolean next() throws IOException {
        receivedBytes -= frameBytes;
        System.arraycopy(received.bytes, frameBytes, received.bytes, 0, receivedBytes);
        if (!receive(HEADER_BYTES)) {
            return false;
        }
        frameBytes = HEADER_BYTES + received.header.getInt(Integer.BYTES);
        return receive(frameBytes);
    }

    /** Waits until the buffer holds so many bytes. */
    private boolean receive(int bytes) throws IOException {
        if (received.bytes.length < bytes) {
            received = received.grownTo(bytes);
        }
        while (receivedBytes < bytes) {
            int room = Math.min(received.bytes.length - receivedBytes, CHUNK_BYTES);
            int length = input.read(received.bytes, receivedBytes, room);
            if (length < 0) {
                return false;
            }
            receivedBytes += length;
        }
        return true;
    }

    public int kind() {
        return received.header.getInt(0);
    }

    public String text() {
        return new String(received.bytes, HEADER_BYTES, frameBytes - HEADER_BYTES, StandardCharsets.UTF_8);
    }

    public int numberCount() {
        return (frameBytes - HEADER_BYTES) / Double.BYTES;
    }

    /** An array that starts with the frame's numbers. */
    public double[] numbers() {
        if (numbers.length < numberCount()) {
            numbers = new double[numberCount() + numbers.length];
        }
        received.body().get(numbers, 0, numberCount());
        return numbers;
    }

    public void reply() throws IOException {
        reply(numbers, 0);
    }

    public synchronized void reply(double[] actions, int count) throws IOException {
        int bodyBytes = Double.BYTES * count;
        if (reply.bytes.length < HEADER_BYTES + bodyBytes) {
            reply = reply.grownTo(HEADER_BYTES + bodyBytes);
        }
        reply.header.putInt(0, ACTIONS).putInt(Integer.BYTES, bodyBytes);
        reply.body().put(actions, 0, count);
        System.err.flush();
        if (queued.size() > 0) {
            queued.writeTo(output);
            queued.reset();
        }
        output.write(reply.bytes, 0, HEADER_BYTES + bodyBytes);
        replies++;
    }

    /** How many replies have gone, which tells one turn from the next. */
    synchronized long replies() {
        return replies;
    }

    /** Adds a JSON frame to the coming reply. */
    synchronized void queueJson(int frame, String message) {
        byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        queued.write(header.putInt(frame).putInt(bytes.length).array(), 0, HEADER_BYTES);
        queued.write(bytes, 0, bytes.length);
    }

    /** The start of a text, as a JSON string. */
    static String quoted(String text, int characters) {
        int[] start = text.codePoints().limit(characters).toArray();
        return Json.quote(new String(start, 0, start.length));
    }

    /** Room for one frame, as bytes and as numbers. */
    private static final class FrameBuffer {
        final byte[] bytes;
        final ByteBuffer header;
        private final DoubleBuffer numbers;

        FrameBuffer(int size) {
            bytes = new byte[size];
            header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            numbers = header.asDoubleBuffer();
        }

        DoubleBuffer body() {
            numbers.position(HEADER_BYTES / Double.BYTES);
            return numbers;
        }

        FrameBuffer grownTo(int size) {
            FrameBuffer grown = new FrameBuffer(Math.max(size, 2 * bytes.length));
            System.arraycopy(bytes, 0, grown.bytes, 0, bytes.length);
            return grown;
        }
    }
}
