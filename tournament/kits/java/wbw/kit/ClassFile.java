package wbw.kit;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Where things are in a compiled class, by chapter 4 of the JVM's specification. */
final class ClassFile {
    static final int UTF8 = 1;
    static final int CLASS = 7;
    static final int FIELD = 9;
    static final int METHOD = 10;
    static final int INTERFACE_METHOD = 11;
    static final int NAME_AND_TYPE = 12;
    static final String INITIALISER = "<clinit>";

    private static final int STATIC = 0x8;
    private static final int FINAL = 0x10;
    private static final int INTERFACE = 0x200;
    /** The bytes of a constant by its tag, without any text. */
    private static final int[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    final byte[] bytes;
    /** Where each constant starts, or 0 for a number that none has. */
    final int[] constants;
    final int constantsEnd;
    /** With slashes, like every name here. */
    final String name;
    final String parent;
    final boolean isInterface;
    final List<Member> fields = new ArrayList<>();
    final List<Member> methods = new ArrayList<>();

    ClassFile(byte[] bytes) throws IOException {
        this.bytes = bytes;
        constants = new int[u2(8)];
        int at = 10;
        for (int index = 1; index < constants.length; index++) {
            constants[index] = at;
            int size = SIZES[bytes[at]];
            at += bytes[at] == UTF8 ? size + u2(at + 1) : size;
            // A long or a double takes two numbers.
            index += size == 9 ? 1 : 0;
        }
        constantsEnd = at;
        isInterface = (u2(at) & INTERFACE) != 0;
        name = className(u2(at + 2));
        parent = u2(at + 4) == 0 ? "" : className(u2(at + 4));
        at = readMembers(at + 8 + 2 * u2(at + 6), fields);
        readMembers(at, methods);
    }

    private int readMembers(int start, List<Member> members) throws IOException {
        int at = start + 2;
        for (int left = u2(start); left > 0; left--) {
            Member member = new Member(at);
            members.add(member);
            at = member.end;
        }
        return at;
    }

    int u1(int at) {
        return bytes[at] & 0xff;
    }

    int u2(int at) {
        return u1(at) << 8 | u1(at + 1);
    }

    int u4(int at) {
        return u2(at) << 16 | u2(at + 2);
    }

    int tag(int constant) {
        return constants[constant] == 0 ? 0 : u1(constants[constant]);
    }

    String text(int constant) throws IOException {
        int at = constants[constant] + 1;
        return DataInputStream.readUTF(new DataInputStream(new ByteArrayInputStream(bytes, at, 2 + u2(at))));
    }

    String className(int constant) throws IOException {
        return text(u2(constants[constant] + 1));
    }

    /** The class through which a constant names a field or method. */
    String owner(int reference) throws IOException {
        return className(u2(constants[reference] + 1));
    }

    String memberName(int reference) throws IOException {
        return text(u2(constants[u2(constants[reference] + 3)] + 1));
    }

    Member field(String wanted) {
        return find(fields, wanted);
    }

    Member method(String wanted) {
        return find(methods, wanted);
    }

    private static Member find(List<Member> members, String wanted) {
        for (Member member : members) {
            if (member.name.equals(wanted)) {
                return member;
            }
        }
        return null;
    }

    boolean hasStaticState() {
        boolean has = method(INITIALISER) != null;
        for (Member field : fields) {
            has |= field.isStaticState();
        }
        return has;
    }

    /** A field or a method. */
    final class Member {
        final int start;
        final int end;
        final String name;
        final boolean isStatic;
        final boolean isFinal;
        /** Where its Code attribute starts, or 0. */
        int code;
        private boolean hasConstantValue;

        Member(int start) throws IOException {
            this.start = start;
            name = text(u2(start + 2));
            isStatic = (u2(start) & STATIC) != 0;
            isFinal = (u2(start) & FINAL) != 0;
            int at = start + 8;
            for (int left = u2(start + 6); left > 0; left--) {
                String attribute = text(u2(at));
                code = attribute.equals("Code") ? at : code;
                hasConstantValue |= attribute.equals("ConstantValue");
                at += 6 + u4(at + 2);
            }
            end = at;
        }

        /** Whether it is a field that can differ from game to game. */
        boolean isStaticState() {
            return isStatic && !(isFinal && hasConstantValue);
        }

        int flagsWithoutFinal() {
            return u2(start) & ~FINAL;
        }
    }
}
