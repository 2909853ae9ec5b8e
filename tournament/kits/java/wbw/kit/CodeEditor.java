package wbw.kit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Adds calls of {@link StaticFields#initialise} to one method, and moves what they displace. */
final class CodeEditor {
    /** In place of a class's number, where no call is needed. */
    static final int NONE = -1;

    private static final int SIPUSH = 17;
    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int JSR = 168;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int GETSTATIC = 178;
    private static final int PUTSTATIC = 179;
    private static final int INVOKESTATIC = 184;
    private static final int NEW = 187;
    private static final int WIDE = 196;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;
    private static final int GOTO_W = 200;
    private static final int JSR_W = 201;
    /** The bytes of each instruction, by its opcode, 50 to a line. It is 0 where they vary. */
    private static final String SIZES = "11111111111111112323322222111111111111111111111111"
            + "11112222211111111111111111111111111111111111111111"
            + "11111111111111111111111111111111311111111111111111"
            + "11133333333333333332001111113333333553231133110433"
            + "55";
    /** A multiple of four, so that each switch keeps its padding. */
    private static final int CALL_BYTES = 8;

    private final ClassFile file;
    private final int attribute;
    private final int code;
    private final int length;
    /** For each constant, the class that a use of it initialises. */
    private final int[] classOfConstant;
    private final int classOnEntry;
    private final int initialise;
    /** For each instruction's old offset, where a jump to it now lands. */
    private final int[] moved;

    /** `initialise` is the constant that names that method. */
    CodeEditor(ClassFile file, int attribute, int[] classOfConstant, int classOnEntry, int initialise) {
        this.file = file;
        this.attribute = attribute;
        this.classOfConstant = classOfConstant;
        this.classOnEntry = classOnEntry;
        this.initialise = initialise;
        code = attribute + 14;
        length = file.u4(attribute + 10);
        moved = new int[length + 1];
        int added = classOnEntry == NONE ? 0 : CALL_BYTES;
        for (int offset = 0; offset < length; offset += size(offset)) {
            moved[offset] = offset + added;
            added += classUsedAt(offset) == NONE ? 0 : CALL_BYTES;
        }
        moved[length] = length + added;
    }

    /** Writes the whole Code attribute. */
    void write(DataOutputStream method) throws IOException {
        if (moved[length] == length) {
            method.write(file.bytes, attribute, 6 + file.u4(attribute + 2));
            return;
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(body);
        // The stack needs room for the call's argument.
        out.writeShort(file.u2(attribute + 6) + 1);
        out.writeShort(file.u2(attribute + 8));
        out.writeInt(moved[length]);
        writeCall(classOnEntry, out);
        for (int offset = 0; offset < length; offset += size(offset)) {
            // Stack maps name a `new` by its offset, which must thus be where jumps land.
            boolean isNew = file.u1(code + offset) == NEW;
            writeCall(isNew ? NONE : classUsedAt(offset), out);
            writeInstruction(offset, out);
            writeCall(isNew ? classUsedAt(offset) : NONE, out);
        }
        new CodeTables(file, moved, code + length).write(out);
        method.writeShort(file.u2(attribute));
        method.writeInt(body.size());
        body.writeTo(method);
    }

    private int classUsedAt(int offset) {
        int opcode = file.u1(code + offset);
        boolean initialises = opcode == GETSTATIC || opcode == PUTSTATIC || opcode == NEW;
        return initialises ? classOfConstant[file.u2(code + offset + 1)] : NONE;
    }

    private int size(int offset) {
        int table = code + switchTable(offset);
        switch (file.u1(code + offset)) {
            case TABLESWITCH:
                return switchTable(offset) - offset + 16 + 4 * (file.u4(table + 8) - file.u4(table + 4));
            case LOOKUPSWITCH:
                return switchTable(offset) - offset + 8 + 8 * file.u4(table + 4);
            case WIDE:
                return file.u1(code + offset + 1) == IINC ? 6 : 4;
            default:
                return SIZES.charAt(file.u1(code + offset)) - '0';
        }
    }

    private static int switchTable(int offset) {
        return (offset + 4) & ~3;
    }

    private void writeCall(int number, DataOutputStream out) throws IOException {
        if (number != NONE) {
            out.writeByte(SIPUSH);
            out.writeShort(number);
            out.writeByte(INVOKESTATIC);
            out.writeShort(initialise);
            // Two `nop`s.
            out.writeShort(0);
        }
    }

    private void writeInstruction(int offset, DataOutputStream out) throws IOException {
        int at = code + offset;
        int opcode = file.u1(at);
        if (opcode >= IFEQ && opcode <= JSR || opcode == IFNULL || opcode == IFNONNULL) {
            int jump = movedJump(offset, (short) file.u2(at + 1));
            if (jump != (short) jump) {
                throw new IOException("the method has grown too long for its jumps");
            }
            out.writeByte(opcode);
            out.writeShort(jump);
        } else if (opcode == GOTO_W || opcode == JSR_W) {
            out.writeByte(opcode);
            out.writeInt(movedJump(offset, file.u4(at + 1)));
        } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            int table = code + switchTable(offset);
            out.write(file.bytes, at, table - at);
            for (int word = 0; table + 4 * word < at + size(offset); word++) {
                boolean isJump = word == 0 || word > 2 && (opcode == TABLESWITCH || word % 2 == 1);
                int value = file.u4(table + 4 * word);
                out.writeInt(isJump ? movedJump(offset, value) : value);
            }
        } else {
            out.write(file.bytes, at, size(offset));
        }
    }

    private int movedJump(int offset, int jump) {
        return moved[offset + jump] - moved[offset];
    }
}
