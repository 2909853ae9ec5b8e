package balloon;

import java.awt.geom.Point2D;
import java.util.Collections;
import java.util.Map;

/** A bot, as the 2015 controller defined one. */
public abstract class Player {
    /** How many players this game has made. */
    static int playersMade;
    /** While the bridge makes a game's bot: its class, and the stats that the user chose for it. */
    static Class<?> classBeingMade;
    static Map<String, Double> overrides;

    private final double speed;
    private final double strength;
    private final double luck;
    final int serial = playersMade++;

    public Player(double speed, double strength, double luck) {
        Map<String, Double> chosen = Collections.emptyMap();
        if (getClass() == classBeingMade) {
            chosen = overrides;
            classBeingMade = null;
        }
        this.speed = chosen.getOrDefault("speed", speed);
        this.strength = chosen.getOrDefault("strength", strength);
        this.luck = chosen.getOrDefault("luck", luck);
    }

    /** Chooses an action. The map holds every player's position, in turn order. */
    protected abstract Action move(Map<Player, Point2D> map, Balloon balloon);

    public double getSpeed() {
        return speed;
    }

    public double getStrength() {
        return strength;
    }

    public double getLuck() {
        return luck;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    /** Not the identity hash, so that a bot's own hash maps have the same order on every run. */
    @Override
    public int hashCode() {
        return serial;
    }
}
