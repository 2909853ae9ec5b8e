package wbw.kit;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** For the bridge alone: what wbw is told when a bot's code throws. */
public final class Faults {
    // Characters. Even escaped, the two fit in a frame.
    private static final int MAX_MESSAGE_CHARS = 300;
    private static final int MAX_EVIDENCE_CHARS = 4000;
    // Only the end of the evidence is shown, so a long trace must not bury its first line.
    private static final int MAX_FRAMES = 6;
    private static final int MAX_CAUSES = 4;
    /** Their frames say only how a bot's class was initialised or made. */
    private static final String LOADING_CLASSES = ".*\\.reflect\\..*|wbw\\.kit\\.(BotClasses|StaticFields)";

    private Faults() {
    }

    /** Whether it may be a lack of memory, threads or files, which one game alone would not meet. */
    public static boolean mayBeResourceLimit(Throwable error) {
        return causes(error).stream()
                .anyMatch(it -> it instanceof OutOfMemoryError || it instanceof IOException);
    }

    /** Ends one game for the bot. */
    public static void report(Connection connection, int slot, Throwable error) {
        String firstLine = causes(error).get(0).toString().split("\n", 2)[0];
        // An identity hash differs from run to run, and a message must not.
        String message = firstLine.replaceAll("@[0-9a-f]{4,8}\\b", "");
        connection.queueJson(Connection.FAULT, "{\"slot\":" + slot + ",\"cause\":\"crash\",\"message\":"
                + Connection.quoted(message, MAX_MESSAGE_CHARS)
                + ",\"place\":" + placeJson(error)
                + ",\"evidence\":" + Connection.quoted(trace(error), MAX_EVIDENCE_CHARS) + "}");
    }

    /** The innermost line in the author's own files, as in "Bot.java:12", or null. */
    private static String placeJson(Throwable error) {
        for (StackTraceElement frame : causes(error).get(0).getStackTrace()) {
            if (BotLoader.isBotClass(frame.getClassName()) && frame.getLineNumber() > 0) {
                return Json.quote(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        return "null";
    }

    public static String trace(Throwable error) {
        StringBuilder trace = new StringBuilder();
        for (Throwable cause : causes(error)) {
            trace.append(cause).append('\n');
            int shown = 0;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (shown == MAX_FRAMES || frame.getClassName().startsWith("balloon.Bridge")) {
                    break;
                } else if (!frame.getClassName().matches(LOADING_CLASSES)) {
                    String place = frame.toString().replace(ClassEditor.INITIALISER, ClassFile.INITIALISER);
                    trace.append("    at ").append(place).append('\n');
                    shown++;
                }
            }
        }
        return trace.toString();
    }

    /** What the bot threw, without the wrapping that making it adds, and then its causes. */
    private static List<Throwable> causes(Throwable error) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable it = error; it != null && causes.size() < MAX_CAUSES; it = it.getCause()) {
            causes.add(it);
        }
        boolean wraps = error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError;
        return causes.subList(wraps && causes.size() > 1 ? 1 : 0, causes.size());
    }
}
