package balloon;

import java.awt.geom.Point2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinWorkerThread;
import wbw.kit.Context;
import wbw.kit.Faults;
import wbw.kit.Json;
import wbw.kit.Connection;

/** Plays a 2015 bot, whose class the one argument names, over protocol 2. */
public final class Bridge {
    private final Connection connection = new Connection();
    private final String className;
    /** The loader of every game, where the bot has no static state to start clean. */
    private final GameLoader shared = GameLoader.findsStaticState() ? null : new GameLoader();
    private final Map<String, Double> declaredStats = new HashMap<>();
    /** The bot that answered hello, until the first start. */
    private BridgeGame helloGame;
    private BridgeGame[] games = new BridgeGame[0];
    private int rowWidth = 1;

    private Bridge(String className) {
        this.className = className;
    }

    public static void main(String[] args) {
        // The real streams are the protocol's.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);
        int status = 1;
        try {
            new Bridge(args[0]).serve();
            status = 0;
        } catch (NoSuchMethodException error) {
            System.err.println(args[0] + " needs a constructor with no arguments");
        } catch (Throwable error) {
            System.err.print(Faults.trace(error));
        } finally {
            // Not exit, which would wait for what the bot has left running.
            Runtime.getRuntime().halt(status);
        }
    }

    private void serve() throws IOException, ReflectiveOperationException {
        if (!connection.readHello()) {
            return;
        }
        connection.writeDeclaration(declaration());
        while (connection.next()) {
            // Threads that earlier games left would disturb later ones. Ending asks for a new JVM.
            if (connection.kind() == Connection.START) {
                if (helloGame == null && threadsOfBots() > 0) {
                    return;
                }
                start(Json.list(connection.text()));
                connection.reply();
            } else if (connection.kind() == Connection.TURNS) {
                connection.reply(play(connection.numbers()));
            } else if (connection.kind() == Connection.END) {
                Json.list(connection.text()).forEach(this::end);
                connection.reply();
                if (threadsOfBots() > 0) {
                    return;
                }
            }
        }
    }

    private String declaration() throws ReflectiveOperationException {
        helloGame = new BridgeGame(load(), new Context(connection), new HashMap<>());
        Player bot = helloGame.bot;
        declaredStats.put("speed", bot.getSpeed());
        declaredStats.put("strength", bot.getStrength());
        declaredStats.put("luck", bot.getLuck());
        StringBuilder line = new StringBuilder("{\"protocol\":2,\"name\":");
        line.append(Json.quote(bot.getClass().getSimpleName()));
        declaredStats.forEach((stat, value) -> line.append(",\"" + stat + "\":" + value));
        // Each game of a bot that starts threads has a JVM to itself.
        line.append(threadsOfBots() > 0 ? ",\"games\":1" : "");
        return line + ",\"parameters\":" + helloGame.context.declaredParameters() + "}";
    }

    private Class<? extends Player> load() throws ClassNotFoundException {
        return (shared == null ? new GameLoader() : shared).loadClass(className).asSubclass(Player.class);
    }

    private void start(List<Json> starts) {
        games = new BridgeGame[starts.size()];
        for (Json start : starts) {
            List<Json> players = start.objects("players");
            int you = (int) start.number("you");
            int slot = (int) start.number("slot");
            rowWidth = 8 + 2 * players.size();
            try {
                games[slot] = open(start, players.get(you));
                games[slot].setPlayers(players, you);
            } catch (Throwable error) {
                fault(slot, error);
            }
        }
        helloGame = null;
    }

    private BridgeGame open(Json start, Json stats) throws ReflectiveOperationException {
        Map<String, Double> overrides = new HashMap<>();
        declaredStats.forEach((stat, declared) -> {
            if (stats.number(stat) != declared) {
                overrides.put(stat, stats.number(stat));
            }
        });
        // Its constructor may have been slow, or started threads, so it plays if it would be the same.
        BridgeGame unused = helloGame;
        helloGame = null;
        if (unused != null && overrides.isEmpty() && !unused.context.dependsOnGame()) {
            unused.context.setGame(start);
            return unused;
        }
        return new BridgeGame(load(), new Context(connection).setGame(start), overrides);
    }

    private ByteBuffer play(DoubleBuffer turns) {
        int rows = turns.limit() / rowWidth;
        ByteBuffer actions = Connection.buffer(4 * Double.BYTES * rows);
        for (int row = 0; row < rows; row++) {
            int slot = (int) turns.get(row * rowWidth);
            turns.position(row * rowWidth + 2);
            Action action = null;
            try {
                action = games[slot].takeTurn(turns);
            } catch (Throwable error) {
                fault(slot, error);
            }
            write(action, actions);
        }
        return actions;
    }

    private static void write(Action action, ByteBuffer actions) {
        if (action instanceof Action.Movement) {
            Action.Movement move = (Action.Movement) action;
            actions.putDouble(1).putDouble(move.x).putDouble(move.y).putDouble(0);
        } else if (action instanceof Action.Hit) {
            Action.Hit hit = (Action.Hit) action;
            actions.putDouble(2).putDouble(hit.dirX).putDouble(hit.dirY).putDouble(hit.dirZ);
        } else {
            actions.putDouble(0).putDouble(0).putDouble(0).putDouble(0);
        }
    }

    private void end(Json end) {
        int slot = (int) end.number("slot");
        try {
            games[slot].end((long) end.number("score"));
        } catch (Throwable error) {
            fault(slot, error);
        }
        games[slot] = null;
    }

    private void fault(int slot, Throwable error) {
        if (games.length > 1 && Faults.mayBeResourceLimit(error)) {
            // The process ends, and wbw plays these games again one at a time.
            throw new IllegalStateException(error);
        }
        games[slot] = null;
        Faults.report(connection, slot, error, GameLoader::isBotClass);
    }

    private static int threadsOfBots() {
        Thread[] threads = new Thread[Thread.activeCount()];
        int count = 0;
        for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
            boolean isShared = threads[index] instanceof ForkJoinWorkerThread;
            count += threads[index] == Thread.currentThread() || isShared ? 0 : 1;
        }
        return count;
    }

    /** An opponent: its stats, and nothing else. */
    static final class StandIn extends Player {
        StandIn(Json stats) {
            super(stats.number("speed"), stats.number("strength"), stats.number("luck"));
        }

        @Override
        protected Action move(Map<Player, Point2D> map, Balloon balloon) {
            return null;
        }
    }
}
