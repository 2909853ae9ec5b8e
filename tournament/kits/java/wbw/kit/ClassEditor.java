package wbw.kit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Edits a bot's classes so that all games can share them. Static fields stop being final, a static
 * initialiser becomes a method, and {@link StaticFields} is asked to run it wherever the JVM would.
 */
final class ClassEditor {
    static final String INITIALISER = "static initialiser";

    // The constants that each class gains, counted from the end of its own.
    private static final String[] TEXTS = {INITIALISER, "wbw/kit/StaticFields", "initialise", "(I)V"};
    private static final int KIT_CLASS = 4;
    private static final int NAME_AND_TYPE = 5;
    private static final int INITIALISE = 6;

    private final Map<String, ClassFile> byName;
    private final List<ClassFile> numbered;

    /** A class's number is its place in the list, which starts with the bot's own. */
    ClassEditor(Map<String, ClassFile> byName, List<ClassFile> numbered) {
        this.byName = byName;
        this.numbered = numbered;
    }

    byte[] edit(ClassFile original) throws IOException {
        ClassFile file = new ClassFile(original.bytes.clone());
        int first = file.constants.length;
        if (first + INITIALISE >= 0xffff) {
            throw new IOException("the class has no room for more constants");
        }
        patch(file, 8, first + INITIALISE + 1);
        int[] classOfConstant = new int[first];
        Arrays.fill(classOfConstant, CodeEditor.NONE);
        for (int constant = 1; constant < first; constant++) {
            ClassFile used = classInitialisedBy(file, constant);
            if (used != original) {
                classOfConstant[constant] = numberIfLazy(used);
            }
            if (isEnumValueOf(file, constant)) {
                patch(file, file.constants[constant] + 1, first + KIT_CLASS);
            }
        }
        for (ClassFile.Member field : file.fields) {
            if (field.isStaticState()) {
                patch(file, field.start, field.flagsWithoutFinal());
            }
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(file.bytes, 0, file.constantsEnd);
        writeConstants(first, out);
        int copied = file.constantsEnd;
        for (ClassFile.Member method : file.methods) {
            if (method.name.equals(ClassFile.INITIALISER)) {
                patch(file, method.start + 2, first);
            }
            if (method.code != 0) {
                // In the method and not at its callers, since one may be a method reference.
                boolean initialises = method.isStatic || method.name.equals("<init>");
                int onEntry = initialises ? numberIfLazy(original) : CodeEditor.NONE;
                out.write(file.bytes, copied, method.code - copied);
                new CodeEditor(file, method.code, classOfConstant, onEntry, first + INITIALISE).write(out);
                copied = method.code + 6 + file.u4(method.code + 2);
            }
        }
        out.write(file.bytes, copied, file.bytes.length - copied);
        return bytes.toByteArray();
    }

    /** The bot's class that `new` or a use of a static field initialises with this constant, or null. */
    private ClassFile classInitialisedBy(ClassFile file, int constant) throws IOException {
        if (file.tag(constant) == ClassFile.CLASS) {
            return byName.get(file.className(constant));
        }
        ClassFile owner = file.tag(constant) == ClassFile.FIELD ? byName.get(file.owner(constant)) : null;
        while (owner != null && owner.field(file.memberName(constant)) == null) {
            owner = byName.get(owner.parent);
        }
        return owner;
    }

    /** A class needs no calls if it has nothing to run, or has run it before the bot is made. */
    private int numberIfLazy(ClassFile file) {
        for (ClassFile it = file; it != null && !isBotOrAncestor(it); it = byName.get(it.parent)) {
            if (it.method(ClassFile.INITIALISER) != null) {
                return numbered.indexOf(file);
            }
        }
        return CodeEditor.NONE;
    }

    private boolean isBotOrAncestor(ClassFile file) {
        ClassFile ancestor = numbered.get(0);
        while (ancestor != null && ancestor != file) {
            ancestor = byName.get(ancestor.parent);
        }
        return ancestor != null;
    }

    private static boolean isEnumValueOf(ClassFile file, int constant) throws IOException {
        return file.tag(constant) == ClassFile.METHOD && file.owner(constant).equals("java/lang/Enum")
                && file.memberName(constant).equals("valueOf");
    }

    private static void writeConstants(int first, DataOutputStream out) throws IOException {
        for (String text : TEXTS) {
            out.writeByte(ClassFile.UTF8);
            out.writeUTF(text);
        }
        out.writeByte(ClassFile.CLASS);
        out.writeShort(first + 1);
        out.writeByte(ClassFile.NAME_AND_TYPE);
        out.writeShort(first + 2);
        out.writeShort(first + 3);
        out.writeByte(ClassFile.METHOD);
        out.writeShort(first + KIT_CLASS);
        out.writeShort(first + NAME_AND_TYPE);
    }

    private static void patch(ClassFile file, int at, int number) {
        file.bytes[at] = (byte) (number >> 8);
        file.bytes[at + 1] = (byte) number;
    }
}
