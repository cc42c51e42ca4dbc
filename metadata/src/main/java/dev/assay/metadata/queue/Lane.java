package dev.assay.metadata.queue;

/** The three parts of the queue, in the order in which they are served. */
public enum Lane {
    /** Jobs that a person waits for. */
    AWAITED,
    /** Runs and scans. */
    ORDINARY,
    BACKFILL;

    // Wider than any time in milliseconds, so lanes never mix.
    private static final long WIDTH = 1L << 50;

    public static Lane of(long rank) {
        return rank < ORDINARY.start() ? AWAITED : rank < BACKFILL.start() ? ORDINARY : BACKFILL;
    }

    long start() {
        return switch (this) {
            case AWAITED -> 0;
            case ORDINARY -> WIDTH;
            case BACKFILL -> 2 * WIDTH;
        };
    }

    long end() {
        return start() + WIDTH;
    }
}
