package wbw.kit;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bot's classes, loaded once for all games so that the JIT compiles them once. */
final class SharedClasses {
    // By each class's number. The bot's own is 0.
    final Class<?>[] types;
    final int[] parents;
    final Method[] initialisers;
    /** Their static fields. The first `variables` of them were not final. */
    final Field[] fields;
    final int variables;
    final Object[] freshValues;

    /** Null if the bot is more than {@link PlainJava}, or its classes cannot be edited. */
    static SharedClasses of(String botClass) {
        try {
            List<ClassFile> files = new ArrayList<>();
            Map<String, ClassFile> byName = new HashMap<>();
            return addPlain(botClass.replace('.', '/'), files, byName)
                    ? new SharedClasses(files, byName) : null;
        } catch (IOException | ReflectiveOperationException | LinkageError | RuntimeException error) {
            // If the bot is at fault, loading its classes as they are will say so.
            return null;
        }
    }

    /** Adds a class and all that it names, as long as they are plain. */
    private static boolean addPlain(String name, List<ClassFile> files, Map<String, ClassFile> byName)
            throws IOException, ClassNotFoundException {
        if (byName.containsKey(name) || name.startsWith("java/") || name.startsWith("[")
                || BotLoader.isKitClass(name.replace('/', '.'))) {
            return true;
        }
        ClassFile file = new ClassFile(BotLoader.read(name.replace('/', '.')));
        files.add(file);
        byName.put(name, file);
        boolean isPlain = PlainJava.covers(file);
        for (int constant = 1; isPlain && constant < file.constants.length; constant++) {
            if (file.tag(constant) == ClassFile.CLASS) {
                isPlain = addPlain(file.className(constant), files, byName);
            }
        }
        return isPlain;
    }

    private SharedClasses(List<ClassFile> files, Map<String, ClassFile> byName)
            throws IOException, ReflectiveOperationException {
        ClassEditor editor = new ClassEditor(byName, files);
        Map<String, byte[]> edited = new HashMap<>();
        for (ClassFile file : files) {
            edited.put(file.name.replace('/', '.'), editor.edit(file));
        }
        BotLoader loader = new BotLoader(edited);
        types = new Class<?>[files.size()];
        parents = new int[files.size()];
        initialisers = new Method[files.size()];
        List<Field> changeable = new ArrayList<>();
        List<Field> setOnce = new ArrayList<>();
        for (int number = 0; number < types.length; number++) {
            ClassFile file = files.get(number);
            // With no initialiser left, this only verifies it.
            types[number] = Class.forName(file.name.replace('/', '.'), true, loader);
            if (types[number].getClassLoader() != loader) {
                throw new IOException("the class is the JDK's");
            }
            parents[number] = files.indexOf(byName.get(file.parent));
            if (file.method(ClassFile.INITIALISER) != null) {
                initialisers[number] = types[number].getDeclaredMethod(ClassEditor.INITIALISER);
                initialisers[number].setAccessible(true);
            }
            for (ClassFile.Member field : file.fields) {
                if (file.field(field.name) != field) {
                    throw new IOException("two fields have one name");
                } else if (field.isStaticState()) {
                    (field.isFinal ? setOnce : changeable).add(types[number].getDeclaredField(field.name));
                }
            }
        }
        variables = changeable.size();
        changeable.addAll(setOnce);
        fields = changeable.toArray(new Field[0]);
        freshValues = new Object[fields.length];
        for (int index = 0; index < fields.length; index++) {
            fields[index].setAccessible(true);
            freshValues[index] = fields[index].get(null);
        }
    }

    boolean hasStaticState() {
        boolean has = fields.length > 0;
        for (Method initialiser : initialisers) {
            has |= initialiser != null;
        }
        return has;
    }
}
