package wbw.kit;

/**
 * For the bridge alone. The JVM starts with a small young generation, which saves most bots memory
 * and time. A bot whose objects outlive it, as a search tree's do, needs the usual size.
 */
public final class Heap {
    /** Well over what the young generation holds at first. */
    private static final long CROWDED_BYTES = 32 << 20;

    private static boolean hasGrown;
    /** The JVM also takes the usual size after any collection that nothing survives. */
    private static Object survivor;

    private Heap() {
    }

    public static void growIfCrowded() {
        survivor = new Object();
        Runtime runtime = Runtime.getRuntime();
        if (!hasGrown && runtime.totalMemory() - runtime.freeMemory() > CROWDED_BYTES) {
            hasGrown = true;
            // A full collection sizes the young generation by the old one.
            System.gc();
        }
    }
}
