package wbw.kit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Copies the tables that follow a method's instructions, once those have moved. */
final class CodeTables {
    // The kinds of frame in a stack map, and of the types in one.
    private static final int SAME_WITH_STACK = 64;
    private static final int LONG_SAME_WITH_STACK = 247;
    private static final int LONG_SAME = 251;
    private static final int FULL = 255;
    private static final int OBJECT = 7;
    private static final int UNINITIALISED = 8;

    private final ClassFile file;
    /** The new offset for each old one. */
    private final int[] moved;
    private int at;

    CodeTables(ClassFile file, int[] moved, int start) {
        this.file = file;
        this.moved = moved;
        at = start;
    }

    void write(DataOutputStream out) throws IOException {
        for (int handlers = copy(out); handlers > 0; handlers--) {
            move(out);
            move(out);
            move(out);
            copy(out);
        }
        for (int attributes = copy(out); attributes > 0; attributes--) {
            String name = file.text(copy(out));
            int end = at + 4 + file.u4(at);
            at += 4;
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            writeAttribute(name, end, new DataOutputStream(body));
            out.writeInt(body.size());
            body.writeTo(out);
            at = end;
        }
    }

    private void writeAttribute(String name, int end, DataOutputStream out) throws IOException {
        switch (name) {
            case "LineNumberTable":
                for (int lines = copy(out); lines > 0; lines--) {
                    move(out);
                    copy(out);
                }
                break;
            // The message of a NullPointerException takes a variable's name from here.
            case "LocalVariableTable":
            case "LocalVariableTypeTable":
                for (int variables = copy(out); variables > 0; variables--) {
                    int start = move(out);
                    out.writeShort(moved[start + next()] - moved[start]);
                    copy(out);
                    copy(out);
                    copy(out);
                }
                break;
            case "StackMapTable":
                writeStackMap(out);
                break;
            default:
                out.write(file.bytes, at, end - at);
        }
    }

    private void writeStackMap(DataOutputStream out) throws IOException {
        int offset = -1;
        int written = -1;
        for (int frames = copy(out); frames > 0; frames--) {
            int kind = file.u1(at++);
            // The short kinds hold their distance, which may no longer fit.
            boolean isShort = kind < 2 * SAME_WITH_STACK;
            offset += 1 + (isShort ? kind % SAME_WITH_STACK : next());
            if (isShort) {
                kind = kind < SAME_WITH_STACK ? LONG_SAME : LONG_SAME_WITH_STACK;
            }
            out.writeByte(kind);
            out.writeShort(moved[offset] - written - 1);
            written = moved[offset];
            if (kind == FULL) {
                writeTypes(copy(out), out);
                writeTypes(copy(out), out);
            } else {
                writeTypes(kind == LONG_SAME_WITH_STACK ? 1 : kind - LONG_SAME, out);
            }
        }
    }

    private void writeTypes(int count, DataOutputStream out) throws IOException {
        for (int left = count; left > 0; left--) {
            int kind = file.u1(at++);
            out.writeByte(kind);
            if (kind == OBJECT) {
                copy(out);
            } else if (kind == UNINITIALISED) {
                move(out);
            }
        }
    }

    private int next() {
        at += 2;
        return file.u2(at - 2);
    }

    /** Copies a number, and returns it. */
    private int copy(DataOutputStream out) throws IOException {
        int number = next();
        out.writeShort(number);
        return number;
    }

    /** Writes the new offset for an old one, and returns the old. */
    private int move(DataOutputStream out) throws IOException {
        int offset = next();
        out.writeShort(moved[offset]);
        return offset;
    }
}
