package balloon;

import java.awt.geom.Point2D;

/** The balloon. As in 2015, a bot is given the same object all game, and it stays up to date. */
public class Balloon {
    private double x;
    private double y;
    private double height = 30;
    private double velocityX;
    private double velocityY;
    private double velocityZ;

    /** A balloon as it hangs at the start of a game. */
    public Balloon() {
    }

    void read(double[] numbers, int at) {
        x = numbers[at];
        y = numbers[at + 1];
        height = numbers[at + 2];
        velocityX = numbers[at + 3];
        velocityY = numbers[at + 4];
        velocityZ = numbers[at + 5];
    }

    /** A copy, which a bot may change. */
    public Point2D getLocation() {
        return new Point2D.Double(x, y);
    }

    public double getHeight() {
        return height;
    }

    public double getVelocityX() {
        return velocityX;
    }

    public double getVelocityY() {
        return velocityY;
    }

    public double getVelocityZ() {
        return velocityZ;
    }

    /** The text that the 2015 controller's balloon gave. */
    @Override
    public String toString() {
        return String.format("Balloon at %s height %s\nVelocities: %s, %s, %s",
                getLocation(), height, velocityX, velocityY, velocityZ);
    }
}
