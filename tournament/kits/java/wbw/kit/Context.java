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

    public Context setGame(Json game, Json values) {
        parameters = values;
        slot = (int) game.integer("slot");
        seed = game.integer("seed");
        isRecorded = game.text("recorded").equals("true");
        return this;
    }

    /** Whether the bot has asked for anything that differs from game to game. */
    public boolean dependsOnGame() {
        return dependsOnGame;
    }

    public String declaredParameters() {
        return String.join(",", declared.values());
    }

    public void end(long score) {
        for (LongConsumer listener : gameOverListeners) {
            listener.accept(score);
        }
    }

    double parameter(String name, double defaultValue, double min, double max) {
        dependsOnGame = true;
        if (parameters == null) {
            StringBuilder json = new StringBuilder("{\"name\":").append(Json.quote(name));
            json.append(",\"default\":").append(defaultValue);
            json.append(",\"min\":").append(min).append(",\"max\":").append(max);
            declared.put(name, json.append('}').toString());
            return defaultValue;
        }
        if (parameters.text(name) == null) {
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
