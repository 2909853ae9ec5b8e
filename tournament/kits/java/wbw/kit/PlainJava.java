package wbw.kit;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * The part of Java in which a static field is only reached by name, by the thread that plays. That
 * leaves out reflection, threads, and whatever lets the JDK keep one game's objects for the next.
 */
final class PlainJava {
    private static final List<String> PACKAGES = Arrays.asList("java/awt/geom", "java/io", "java/lang",
            "java/math", "java/nio", "java/nio/charset", "java/nio/file", "java/text", "java/time",
            "java/util", "java/util/concurrent/atomic", "java/util/function", "java/util/random",
            "java/util/regex", "java/util/stream", "java/util/zip");
    /** How the members start that are left out of those packages. */
    private static final String[] LEFT_OUT = {
        "java/io/Object", "java/lang/Class.", "java/lang/ClassLoader.", "java/lang/ClassValue.",
        "java/lang/Module", "java/lang/StackWalker", "java/lang/System.getProperties",
        "java/lang/System.load", "java/lang/System.setErr", "java/lang/System.setIn",
        "java/lang/System.setOut", "java/lang/System.setProperties", "java/lang/System.setSecurity",
        "java/lang/Thread.", "java/lang/ThreadGroup.", "java/util/EnumMap", "java/util/EnumSet",
        "java/util/ResourceBundle", "java/util/ServiceLoader", "java/util/Timer",
        "java/util/stream/Gatherers", "java/util/stream/StreamSupport",
    };
    /** How the members start that are plain all the same. */
    private static final String[] ADDED = {
        "java/awt/Point.", "java/awt/Polygon.", "java/awt/Rectangle.", "java/lang/Class.cast",
        "java/lang/Class.desiredAssertionStatus", "java/lang/Class.getClassLoader",
        "java/lang/Class.getName", "java/lang/Class.getResource", "java/lang/Class.getSimpleName",
        "java/lang/Class.is", "java/lang/ClassLoader.getResource", "java/lang/Thread.sleep",
        "java/lang/invoke/LambdaMetafactory.", "java/lang/invoke/StringConcatFactory.",
        "java/lang/runtime/ObjectMethods.", "java/util/concurrent/ThreadLocalRandom.",
        "java/util/concurrent/TimeUnit.",
    };

    private PlainJava() {
    }

    static boolean covers(ClassFile file) throws IOException {
        // An interface's fields must stay final, and a finaliser runs on a thread of its own.
        if (file.isInterface && file.hasStaticState() || file.method("finalize") != null) {
            return false;
        }
        for (int constant = 1; constant < file.constants.length; constant++) {
            int tag = file.tag(constant);
            boolean isMember = tag >= ClassFile.FIELD && tag <= ClassFile.INTERFACE_METHOD;
            if (isMember && !covers(file.owner(constant), file.memberName(constant))) {
                return false;
            }
        }
        return true;
    }

    private static boolean covers(String owner, String name) {
        // By any owner, since a bot's own collection inherits it.
        if (name.startsWith("parallel")) {
            return false;
        }
        String member = String.join(".", owner, name);
        return !owner.startsWith("java/") || startsWithAny(member, ADDED)
                || PACKAGES.contains(owner.substring(0, owner.lastIndexOf('/')))
                        && !startsWithAny(member, LEFT_OUT);
    }

    private static boolean startsWithAny(String member, String[] starts) {
        for (String start : starts) {
            if (member.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
