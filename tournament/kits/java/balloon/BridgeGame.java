package balloon;

import java.awt.geom.Point2D;
import java.lang.reflect.Constructor;
import java.nio.DoubleBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wbw.kit.Context;
import wbw.kit.Json;

/** One bot in one game. */
final class BridgeGame {
    final Player bot;
    final Context context;
    private final Balloon balloon = new Balloon();
    private Player[] players;
    /** `Player.playersMade` between turns: hash codes must not depend on the other games. */
    private int playersMade;

    BridgeGame(Class<? extends Player> entry, Context context, Map<String, Double> overrides)
            throws ReflectiveOperationException {
        this.context = context;
        makeCurrent();
        Constructor<? extends Player> constructor = entry.getDeclaredConstructor();
        constructor.setAccessible(true);
        // Static fields first, since they may hold other instances.
        Class.forName(entry.getName(), true, entry.getClassLoader());
        Player.classBeingMade = entry;
        Player.overrides = overrides;
        try {
            bot = constructor.newInstance();
        } finally {
            Player.classBeingMade = null;
        }
        playersMade = Player.playersMade;
    }

    void setPlayers(List<Json> entries, int you) {
        makeCurrent();
        // The bot's own place takes a hash code too. Stored runs depend on the numbering.
        players = entries.stream().map(Bridge.StandIn::new).toArray(Player[]::new);
        players[you] = bot;
        playersMade = Player.playersMade;
    }

    /** The row is at the balloon's first number. */
    Action takeTurn(DoubleBuffer row) {
        balloon.read(row);
        Map<Player, Point2D> map = new LinkedHashMap<>();
        makeCurrent();
        for (Player player : players) {
            map.put(player, new Point2D.Double(row.get(), row.get()));
        }
        Action action = bot.move(map, balloon);
        playersMade = Player.playersMade;
        return action;
    }

    void end(long score) {
        makeCurrent();
        context.end(score);
    }

    private void makeCurrent() {
        Player.playersMade = playersMade;
        context.makeCurrent();
    }
}
