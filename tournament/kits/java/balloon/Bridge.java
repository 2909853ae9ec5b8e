package balloon;

import java.awt.geom.Point2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinWorkerThread;
import wbw.kit.BotClasses;
import wbw.kit.Connection;
import wbw.kit.Context;
import wbw.kit.Faults;
import wbw.kit.Heap;
import wbw.kit.Json;

/** Plays a 2015 bot, whose class the one argument names, over protocol 2. */
public final class Bridge {
    private static final String[] STATS = {"speed", "strength", "luck"};
    private static final int ACTION_WIDTH = 4;
    private static final int ROWS_BETWEEN_HEAP_CHECKS = 64;

    private final Connection connection = new Connection();
    private final BotClasses classes;
    private final Map<String, Double> declaredStats = new HashMap<>();
    /** The bot that answered hello, until the first start. */
    private BridgeGame helloGame;
    private BridgeGame[] games = new BridgeGame[0];
    /** Since the JVM began. */
    private long gamesGiven;
    private int rowWidth = 1;
    private double[] actions = new double[0];
    /** Only there so that the JIT keeps the reads. */
    private int prefetched;

    private Bridge(String className) {
        classes = new BotClasses(className);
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
                start(Json.parts(connection.text()));
                connection.reply();
            } else if (connection.kind() == Connection.TURNS) {
                play();
            } else if (connection.kind() == Connection.END) {
                for (String end : Json.parts(connection.text())) {
                    end(new Json(end));
                }
                connection.reply();
                if (threadsOfBots() > 0) {
                    return;
                }
            }
        }
    }

    private String declaration() throws ReflectiveOperationException {
        helloGame = new BridgeGame(classes, new Context(connection), new HashMap<>());
        Player bot = helloGame.bot;
        declaredStats.put("speed", bot.getSpeed());
        declaredStats.put("strength", bot.getStrength());
        declaredStats.put("luck", bot.getLuck());
        StringBuilder line = new StringBuilder("{\"protocol\":2,\"name\":");
        line.append(Json.quote(bot.getClass().getSimpleName()));
        for (String stat : STATS) {
            line.append(",\"").append(stat).append("\":").append(declaredStats.get(stat));
        }
        // Each game of a bot that starts threads has a JVM to itself.
        line.append(threadsOfBots() > 0 ? ",\"games\":1" : "");
        line.append(",\"parameters\":[").append(helloGame.context.declaredParameters());
        return line.append("]}\n").toString();
    }

    private void start(List<String> starts) {
        games = new BridgeGame[starts.size()];
        gamesGiven += games.length;
        // Most games have the same players and parameters, which are read once.
        Map<String, Json> known = new HashMap<>();
        StandIns standIns = new StandIns();
        for (String text : starts) {
            Heap.growIfCrowded();
            Json start = new Json(text);
            List<Json> players = new ArrayList<>();
            for (String player : Json.parts(start.text("players"))) {
                players.add(read(player, known));
            }
            int you = (int) start.integer("you");
            int slot = (int) start.integer("slot");
            rowWidth = BridgeGame.PLAYERS_AT + 2 * players.size();
            try {
                games[slot] = open(start, read(start.text("parameters"), known), players.get(you));
                games[slot].setPlayers(players, you, standIns);
            } catch (Throwable error) {
                fault(slot, error);
            }
        }
        helloGame = null;
    }

    private static Json read(String text, Map<String, Json> known) {
        Json object = known.get(text);
        if (object == null) {
            object = new Json(text);
            known.put(text, object);
        }
        return object;
    }

    private BridgeGame open(Json start, Json parameters, Json stats) throws ReflectiveOperationException {
        Map<String, Double> overrides = new HashMap<>();
        for (String stat : STATS) {
            if (stats.number(stat) != declaredStats.get(stat)) {
                overrides.put(stat, stats.number(stat));
            }
        }
        // Its constructor may have been slow, or started threads, so it plays if it would be the same.
        BridgeGame unused = helloGame;
        helloGame = null;
        if (unused != null && overrides.isEmpty() && !unused.context.dependsOnGame()) {
            unused.context.setGame(start, parameters);
            return unused;
        }
        return new BridgeGame(classes, new Context(connection).setGame(start, parameters), overrides);
    }

    private void play() throws IOException {
        double[] turns = connection.numbers();
        int rows = connection.numberCount() / rowWidth;
        if (actions.length < ACTION_WIDTH * rows) {
            actions = new double[ACTION_WIDTH * Math.max(rows, games.length)];
        }
        prefetch(turns, rows);
        for (int row = 0; row < rows; row++) {
            if (row % ROWS_BETWEEN_HEAP_CHECKS == 0) {
                Heap.growIfCrowded();
            }
            playRow(turns, row);
        }
        connection.reply(actions, ACTION_WIDTH * rows);
    }

    /** Few games are in the processor's cache. In a loop of their own, their waits for memory overlap. */
    private void prefetch(double[] turns, int rows) {
        for (int row = 0; row < rows; row++) {
            prefetched += games[(int) turns[row * rowWidth]].prefetch();
        }
    }

    private void playRow(double[] turns, int row) {
        int slot = (int) turns[row * rowWidth];
        Action action = null;
        try {
            action = games[slot].takeTurn(turns, row * rowWidth);
        } catch (Throwable error) {
            fault(slot, error);
        }
        if (action instanceof Action.Movement) {
            Action.Movement move = (Action.Movement) action;
            setAction(row, 1, move.x, move.y, 0);
        } else if (action instanceof Action.Hit) {
            Action.Hit hit = (Action.Hit) action;
            setAction(row, 2, hit.dirX, hit.dirY, hit.dirZ);
        } else {
            setAction(row, 0, 0, 0, 0);
        }
    }

    private void setAction(int row, int kind, double x, double y, double z) {
        int at = ACTION_WIDTH * row;
        actions[at] = kind;
        actions[at + 1] = x;
        actions[at + 2] = y;
        actions[at + 3] = z;
    }

    private void end(Json end) {
        int slot = (int) end.integer("slot");
        try {
            games[slot].end(end.integer("score"));
        } catch (Throwable error) {
            fault(slot, error);
        }
        games[slot] = null;
    }

    private void fault(int slot, Throwable error) {
        if (gamesGiven > 1 && Faults.mayBeResourceLimit(error)) {
            // The process ends, and wbw plays these games again one at a time.
            throw new IllegalStateException(error);
        }
        games[slot] = null;
        Faults.report(connection, slot, error);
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

    /** An opponent: its stats, and nothing else. Bots can read this class's name, so it stays. */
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
