package wbw.kit;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * What wbw offers a Java bot beyond the 2015 classes. It has a package of its own, so that it cannot
 * clash with an entry's names. Each call is about the game whose bot is being made or is moving.
 */
public final class Kit {
    /** One more than a turn keeps, so that wbw sees that there were too many, and says so. */
    private static final int MAX_CHARACTERS = 501;
    private static final String NOT_FINITE =
            "{\"note\":\"(a drawing with a NaN or an infinity is left out)\"}";

    private Kit() {
    }

    /**
     * Declares a number that the user can override and `tune` can search, and returns its value.
     * Call it in a field or the constructor.
     */
    public static double parameter(String name, double defaultValue, double min, double max) {
        if (!(min <= defaultValue && defaultValue <= max && Double.isFinite(max - min))) {
            throw new IllegalArgumentException(name + " needs a finite range that holds its default");
        }
        return Context.current().parameter(name, defaultValue, min, max);
    }

    /** This bot's seed in this game. For the game to replay, draw chance only from it. */
    public static long seed() {
        return Context.current().seed();
    }

    /** Asks for the bot's final score in this game, unless it faults. */
    public static void atGameOver(LongConsumer listener) {
        Context.current().atGameOver(listener);
    }

    /** Whether anyone will see this game's notes and drawings. */
    public static boolean isRecorded() {
        return Context.current().isRecorded();
    }

    /** Attaches a note to this turn: the values, with spaces between. Unrecorded, it formats nothing. */
    public static void note(Object... values) {
        if (isRecorded()) {
            String text;
            try {
                text = Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" "));
            } catch (RuntimeException error) {
                // A game must go the same whether recorded or not.
                text = "(a note is left out: " + error.getClass().getSimpleName() + ")";
            }
            Context.current().mark("{\"note\":" + Connection.quoted(text, MAX_CHARACTERS) + "}", true);
        }
    }

    /** Marks a point in the replay of this turn. */
    public static void drawPoint(Point2D point) {
        if (isRecorded() && areGiven("point", point)) {
            draw("point", point.getX(), point.getY());
        }
    }

    /** Draws a line in the replay of this turn. */
    public static void drawLine(Point2D start, Point2D end) {
        if (isRecorded() && areGiven("line", start, end)) {
            draw("line", start.getX(), start.getY(), end.getX(), end.getY());
        }
    }

    /** Draws a circle in the replay of this turn. */
    public static void drawCircle(Point2D centre, double radius) {
        if (isRecorded() && areGiven("circle", centre)) {
            draw("circle", centre.getX(), centre.getY(), radius);
        }
    }

    private static boolean areGiven(String shape, Point2D... points) {
        boolean areGiven = !Arrays.asList(points).contains(null);
        if (!areGiven) {
            note("(a " + shape + " is left out: a point is null)");
        }
        return areGiven;
    }

    private static void draw(String shape, double... numbers) {
        boolean isFinite = Arrays.stream(numbers).allMatch(Double::isFinite);
        String drawing = "{\"" + shape + "\":" + Arrays.toString(numbers) + "}";
        Context.current().mark(isFinite ? drawing : NOT_FINITE, isFinite);
    }
}
