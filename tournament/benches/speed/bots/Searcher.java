package players;

import balloon.Action;
import balloon.Balloon;
import balloon.Player;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Searches a beam of walks at each turn, with the short-lived objects that such a bot makes. */
public class Searcher extends Player {
    private static final int DEPTH = 5;
    private static final int WIDTH = 12;
    private static final int DIRECTIONS = 12;

    private final Point2D[] strides = new Point2D[DIRECTIONS];

    public Searcher() {
        super(3, 3, 4);
        for (int index = 0; index < DIRECTIONS; index++) {
            double angle = 2 * Math.PI * index / DIRECTIONS;
            strides[index] = new Point2D.Double(3 * StrictMath.cos(angle), 3 * StrictMath.sin(angle));
        }
    }

    @Override
    protected Action move(Map<Player, Point2D> map, Balloon balloon) {
        Point2D here = map.remove(this);
        Point2D goal = balloon.getLocation();
        if (balloon.getHeight() <= 10 && here.distance(goal) <= 4) {
            return new Action.Hit(0, 3, 0);
        }
        List<Walk> beam = new ArrayList<>();
        beam.add(new Walk(here, null, 0));
        for (int depth = 0; depth < DEPTH; depth++) {
            goal = new Point2D.Double(goal.getX() + balloon.getVelocityX() / (depth + 2),
                    goal.getY() + balloon.getVelocityY() / (depth + 2));
            List<Walk> longer = new ArrayList<>();
            for (Walk walk : beam) {
                for (Point2D stride : strides) {
                    longer.add(walk.then(stride, goal, map));
                }
            }
            longer.sort(Comparator.comparingDouble(walk -> walk.cost));
            beam = longer.subList(0, WIDTH);
        }
        Point2D first = beam.get(0).firstStride;
        return new Action.Movement(first.getX(), first.getY());
    }

    private static final class Walk {
        final Point2D end;
        final Point2D firstStride;
        final double cost;

        Walk(Point2D end, Point2D firstStride, double cost) {
            this.end = end;
            this.firstStride = firstStride;
            this.cost = cost;
        }

        /** It is best to be just within reach of the goal, and far from the others. */
        Walk then(Point2D stride, Point2D goal, Map<Player, Point2D> others) {
            Point2D next = new Point2D.Double(end.getX() + stride.getX(), end.getY() + stride.getY());
            double added = Math.abs(next.distance(goal) - 3);
            for (Point2D other : others.values()) {
                added += 1 / (1 + next.distanceSq(other));
            }
            return new Walk(next, firstStride == null ? stride : firstStride, cost + added);
        }
    }
}
