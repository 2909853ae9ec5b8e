package wbw.kit;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * For the bridge and the edited classes alone: one game's values of a bot's static fields. The
 * fields themselves hold those of the game that is current.
 */
public final class StaticFields {
    private static final byte STARTED = 1;
    private static final byte FAILED = 2;

    private static StaticFields current;

    private final SharedClasses classes;
    private final Object[] values;
    /** How far each class's initialisation has come in this game. */
    private final byte[] states;
    /** Only an initialiser sets the fields that were final, so those need saving only after one. */
    private boolean hasRunInitialiser;

    StaticFields(SharedClasses classes) {
        this.classes = classes;
        values = classes.freshValues.clone();
        states = new byte[classes.types.length];
    }

    public void makeCurrent() throws IllegalAccessException {
        StaticFields previous = current;
        if (previous == this) {
            return;
        }
        Field[] fields = classes.fields;
        if (previous != null) {
            int changeable = previous.hasRunInitialiser ? fields.length : classes.variables;
            previous.hasRunInitialiser = false;
            for (int index = 0; index < changeable; index++) {
                previous.values[index] = fields[index].get(null);
            }
        }
        for (int index = 0; index < fields.length; index++) {
            if (previous == null || values[index] != previous.values[index]) {
                fields[index].set(null, values[index]);
            }
        }
        current = this;
    }

    /** Does for the current game what the JVM does at the first use of a class. */
    public static void initialise(int number) throws IllegalAccessException {
        if (current.states[number] != STARTED) {
            current.runInitialisers(number);
        }
    }

    private void runInitialisers(int number) throws IllegalAccessException {
        if (states[number] == FAILED) {
            throw new NoClassDefFoundError("Could not initialize class " + classes.types[number].getName());
        }
        states[number] = STARTED;
        hasRunInitialiser = true;
        try {
            if (classes.parents[number] >= 0) {
                initialise(classes.parents[number]);
            }
            if (classes.initialisers[number] != null) {
                classes.initialisers[number].invoke(null);
            }
        } catch (InvocationTargetException | Error error) {
            states[number] = FAILED;
            Throwable thrown = error instanceof Error ? error : error.getCause();
            throw thrown instanceof Error ? (Error) thrown : new ExceptionInInitializerError(thrown);
        }
    }

    /** Stands in for `Enum.valueOf`, which would keep the constants of the first game to call it. */
    public static <T extends Enum<T>> T valueOf(Class<T> type, String name)
            throws ReflectiveOperationException {
        if (type.isEnum()) {
            Method values = type.getMethod("values");
            values.setAccessible(true);
            for (Object constant : (Object[]) values.invoke(null)) {
                if (type.cast(constant).name().equals(name)) {
                    return type.cast(constant);
                }
            }
        }
        // It has the error to throw.
        return Enum.valueOf(type, name);
    }
}
