package players;

import balloon.Action;
import balloon.Balloon;
import balloon.Player;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds a tree of some megabytes at each turn, which is slow in a small young generation. */
public class TreeSearcher extends Player {
    private static final int DEPTH = 6;
    private static final double[][] STRIDES = {{3, 0}, {1, 2}, {-1, 2}, {-3, 0}, {-1, -2}, {1, -2}};

    public TreeSearcher() {
        super(3, 3, 4);
    }

    @Override
    protected Action move(Map<Player, Point2D> map, Balloon balloon) {
        Point2D here = map.get(this);
        Node best = null;
        for (Node child : new Node(here.getX(), here.getY(), DEPTH).children) {
            child.judge(balloon.getLocation());
            best = best == null || child.cost < best.cost ? child : best;
        }
        return new Action.Movement(best.x - here.getX(), best.y - here.getY());
    }

    private static final class Node {
        final double x;
        final double y;
        final List<Node> children = new ArrayList<>();
        double cost;

        Node(double x, double y, int depth) {
            this.x = x;
            this.y = y;
            for (int index = 0; depth > 0 && index < STRIDES.length; index++) {
                children.add(new Node(x + STRIDES[index][0], y + STRIDES[index][1], depth - 1));
            }
        }

        double judge(Point2D goal) {
            double least = children.isEmpty() ? 0 : Double.POSITIVE_INFINITY;
            for (Node child : children) {
                least = Math.min(least, child.judge(goal));
            }
            cost = least + goal.distance(x, y);
            return cost;
        }
    }
}
