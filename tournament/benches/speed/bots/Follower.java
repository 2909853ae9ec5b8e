package players;

import balloon.Action;
import balloon.Balloon;
import balloon.Player;
import java.awt.geom.Point2D;
import java.util.Map;
import java.util.Random;

/** Plays as the 2015 example Player1 does, and like it keeps its generator in a static field. */
public class Follower extends Player {
    private static Random chance = new Random(1);

    public Follower() {
        super(3, 3, 4);
    }

    @Override
    protected Action move(Map<Player, Point2D> map, Balloon balloon) {
        Point2D here = map.get(this);
        Point2D goal = balloon.getLocation();
        if (here.distanceSq(goal) <= 16) {
            double sideways = (chance.nextDouble() - 0.5) * 3;
            return new Action.Hit(0, sideways, Math.sqrt(9 - sideways * sideways));
        }
        double stride = 3 / Math.sqrt(2);
        return new Action.Movement(Math.signum(goal.getX() - here.getX()) * stride,
                Math.signum(goal.getY() - here.getY()) * stride);
    }
}
