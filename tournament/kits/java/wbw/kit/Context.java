package wbw.kit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** For the bridge alone: the game that a call to {@link Kit} is about. */
public final class Context {
    /** One more than a turn keeps, so that wbw sees that there were too many, and says so. */
    private static final int MAX_MARKS = 65;

    /** Outside wbw, a bot gets its defaults and nothing is recorded. */
    private static Context current = new Context(null);

    private final Connection connection;
    private final Map<String, String> declared = new LinkedHashMap<>();
    private final List<LongConsumer> gameOverListeners = new ArrayList<>();
    private final List<String> marksOfTurn = new ArrayList<>();
    private long turn;
    /** Null for the bot that answers hello, before any game. */
    private Json parameters;
    private int slot;
    private long seed;
    private boolean isRecorded;
    private boolean dependsOnGame;

    public Context(Connection connection) {
        this.connection = connection;
    }

    static Context current() {
        return current;
    }

    public void makeCurrent() {
        current = this;
    }

    public Context setGame(Json game) {
        // The rest, with every player's entry, is kilobytes that need not be kept.
        parameters = game.object("parameters");
        slot = (int) game.number("slot");
        seed = (long) game.number("seed");
        isRecorded = game.isTrue("recorded");
        return this;
    }

    /** Whether the bot has asked for anything that differs from game to game. */
    public boolean dependsOnGame() {
        return dependsOnGame;
    }

    public String declaredParameters() {
        return "[" + String.join(",", declared.values()) + "]";
    }

    public void end(long score) {
        gameOverListeners.forEach(listener -> listener.accept(score));
    }

    double parameter(String name, double defaultValue, double min, double max) {
        dependsOnGame = true;
        if (parameters == null) {
            declared.put(name, "{\"name\":" + Json.quote(name) + ",\"default\":" + defaultValue
                    + ",\"min\":" + min + ",\"max\":" + max + "}");
            return defaultValue;
        }
        if (!parameters.has(name)) {
            throw new IllegalStateException("always declare " + name + ", in a field or the constructor");
        }
        return parameters.number(name);
    }

    long seed() {
        dependsOnGame = true;
        return seed;
    }

    boolean isRecorded() {
        dependsOnGame = true;
        return isRecorded;
    }

    void atGameOver(LongConsumer listener) {
        gameOverListeners.add(listener);
    }

    synchronized void mark(String mark, boolean mayRepeat) {
        if (turn != connection.replies()) {
            turn = connection.replies();
            marksOfTurn.clear();
        }
        if (marksOfTurn.size() < MAX_MARKS && (mayRepeat || !marksOfTurn.contains(mark))) {
            marksOfTurn.add(mark);
            connection.queueJson(Connection.MARKS, "{\"slot\":" + slot + ",\"marks\":[" + mark + "]}");
        }
    }
}
