package balloon;

import java.awt.geom.Point2D;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wbw.kit.BotClasses;
import wbw.kit.Context;
import wbw.kit.Json;
import wbw.kit.StaticFields;

/** One bot in one game. */
final class BridgeGame {
    // Where a row of turns has the balloon and the players, after the slot and the step.
    static final int BALLOON_AT = 2;
    static final int PLAYERS_AT = 8;

    final Player bot;
    final Context context;
    private final Balloon balloon = new Balloon();
    /** Null if the bot's classes have none, or are this game's alone. */
    private final StaticFields staticFields;
    private ClassLoader loader;
    private Player[] players;
    /** `Player.playersMade` between turns: hash codes must not depend on the other games. */
    private int playersMade;

    BridgeGame(BotClasses classes, Context context, Map<String, Double> overrides)
            throws ReflectiveOperationException {
        this.context = context;
        staticFields = classes.newStaticFields();
        makeCurrent();
        Class<? extends Player> entry = classes.load().asSubclass(Player.class);
        loader = entry.getClassLoader();
        Constructor<? extends Player> constructor = entry.getDeclaredConstructor();
        constructor.setAccessible(true);
        Player.classBeingMade = entry;
        Player.overrides = overrides;
        try {
            bot = constructor.newInstance();
        } finally {
            Player.classBeingMade = null;
        }
        playersMade = Player.playersMade;
    }

    void setPlayers(List<Json> entries, int you, StandIns standIns) {
        players = new Player[entries.size()];
        // The bot's own place takes a hash code too. Stored runs depend on the numbering.
        for (int turn = 0; turn < players.length; turn++) {
            players[turn] = standIns.get(entries.get(turn), playersMade++);
        }
        players[you] = bot;
    }

    /** Reads each object that a turn needs. The result means nothing. */
    int prefetch() {
        return players.length + bot.serial + (int) balloon.getHeight();
    }

    Action takeTurn(double[] numbers, int row) throws IllegalAccessException {
        makeCurrent();
        balloon.read(numbers, row + BALLOON_AT);
        // A bot may keep or change the map and its points, so each turn needs new ones.
        Map<Player, Point2D> map = new LinkedHashMap<>();
        int at = row + PLAYERS_AT;
        for (Player player : players) {
            map.put(player, new Point2D.Double(numbers[at], numbers[at + 1]));
            at += 2;
        }
        Action action = bot.move(map, balloon);
        playersMade = Player.playersMade;
        return action;
    }

    void end(long score) throws IllegalAccessException {
        makeCurrent();
        context.end(score);
    }

    private void makeCurrent() throws IllegalAccessException {
        Player.playersMade = playersMade;
        context.makeCurrent();
        // A library looks for its plug-ins and resources there.
        Thread.currentThread().setContextClassLoader(loader);
        if (staticFields != null) {
            staticFields.makeCurrent();
        }
    }
}
