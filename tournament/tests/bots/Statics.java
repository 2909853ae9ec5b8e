package players;

import balloon.*;
import java.awt.geom.Point2D;
import java.util.*;
import java.util.function.*;

/** Uses static state in every way, at steps that its seed picks, and moves by all that it has seen. */
public class Statics extends Ancestor {
    static final Random CHANCE = new Random(wbw.kit.Kit.seed());
    static final Statics MODEL = new Statics();
    static final int CONSTANT = 7;
    static byte small;
    static char letter = 'a';
    static boolean flag;
    static float share = 0.5f;
    static double[] kept;

    static int saw(Object event) {
        trail = 31 * trail + String.valueOf(event).hashCode();
        return (int) (trail >>> 33);
    }

    static class Base {
        static int inherited = saw("Base");
        static int method() { return ++inherited; }
    }

    static class Derived extends Base {
        static { saw("Derived"); }
        Derived(int number) { saw(number); }
    }

    static class Bare extends Base {
        static long count;
    }

    static class Egg { static int number = Hen.number + saw("Egg"); }

    static class Hen { static int number = Egg.number + saw("Hen"); }

    static class Broken { static int number = 1 / (saw("Broken") & 0); }

    static class BrokenChild extends Broken { static int own; }

    static class Fatal {
        static { if (saw("Fatal") >= 0) throw new AssertionError("fatal"); }
        static void call() {}
    }

    static class Referenced {
        static final Player RIVAL = new Statics();
        static Object absent;
        static { saw(RIVAL.hashCode()); }
        static int loop(int left) {
            do { saw(left); } while (--left > 0);
            return left;
        }
    }

    static class Target { static double value = saw("Target"); }

    enum Mood {
        CALM, WILD { @Override int weight() { return 2 * super.weight(); } };
        static final Map<String, Mood> BY_NAME = new HashMap<>();
        static { for (Mood mood : values()) BY_NAME.put(mood.name(), mood); }
        int uses = saw(name()) & 7;
        int weight() { return ++uses; }
    }

    @Override
    protected Action move(Map<Player, Point2D> map, Balloon balloon) {
        IntUnaryOperator later = Referenced::loop;
        IntFunction<Derived> maker = Derived::new;
        Runnable counter = () -> small += ++letter;
        int choice = CHANCE.nextInt(15);
        try {
            switch (choice) {
                case 0: saw(Derived.inherited++); break;
                case 1: saw(Derived.method()); break;
                case 2: new Derived(flag ? saw("argument") : Bare.inherited); break;
                case 3: maker.apply(saw("reference")); break;
                case 4: saw(Bare.count += CONSTANT); break;
                case 5: saw(flag ? Egg.number++ : Hen.number++); break;
                case 6: saw(flag ? Broken.number : BrokenChild.own); break;
                case 7: Fatal.call(); break;
                case 8: saw(later.applyAsInt(3)); break;
                case 9: saw(Referenced.absent.toString()); break;
                case 10: Target.value = saw("value") + share; break;
                case 11: saw(Mood.valueOf(flag ? "CALM" : "WILD").weight()); break;
                case 12: saw(Mood.valueOf("CALM") == Mood.BY_NAME.get("CALM")); Mood.valueOf("NONE"); break;
                case 13: kept = new double[] {trail, Target.value}; break;
                default:
                    switch (Mood.values()[flag ? 1 : 0]) {
                        case WILD: saw(Mood.CALM.weight()); break;
                        default: counter.run();
                    }
            }
            switch (choice * 1000) {
                case 1000: choice += 1000; saw(Bare.count); break;
                case 9000: case 14000: saw(Arrays.toString(kept)); break;
                default:
            }
        } catch (RuntimeException | Error error) {
            saw(error);
            saw(error instanceof ExceptionInInitializerError ? error.getCause() : choice);
        } finally {
            flag = CHANCE.nextBoolean();
            share *= 1.1f;
        }
        return new Action.Movement(saw(small) % 200 / 100.0, saw(MODEL.hashCode() + hashCode()) % 200 / 100.0);
    }
}

abstract class Ancestor extends Player {
    static long trail = Statics.letter + 5;

    Ancestor() {
        super(3, 3, 4);
    }
}
