package dev.assay.monitor.send;

import java.time.Duration;

/** When a destination that fails is tried again, and for how long. */
final class Retries {
    static final Duration PATIENCE = Duration.ofHours(24);

    // Low, since it is how late an alert is once its channel is back. A dead channel costs one attempt in this time.
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final int MAX_DOUBLINGS = 10;

    private Retries() {}

    static Duration pause(int failuresInARow, Duration askedFor) {
        long doubled = 1L << Math.min(failuresInARow - 1, MAX_DOUBLINGS);
        Duration backOff = Duration.ofSeconds(Math.min(doubled, LONGEST_PAUSE.toSeconds()));
        return askedFor.compareTo(backOff) > 0 ? askedFor : backOff;
    }
}
