package dev.assay.worker.lease;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** How long to wait before trying the master again: briefly while it may be restarting, longer once it stays away. */
final class Backoff {
    private static final long FIRST_MILLIS = 100;
    private static final long EAGER_MILLIS = 1_000;
    private static final long PATIENT_MILLIS = 5_000;
    private static final int EAGER_TRIES = 80;

    private Backoff() {}

    static Duration after(int failures) {
        return after(failures, ThreadLocalRandom.current().nextDouble());
    }

    /** {@code chance}, from 0 to 1, keeps a fleet that lost its master together from returning together. */
    static Duration after(int failures, double chance) {
        long ceiling = failures > EAGER_TRIES
                ? PATIENT_MILLIS
                : Math.min(EAGER_MILLIS, FIRST_MILLIS << Math.min(failures, 10));
        return Duration.ofMillis((long) (ceiling * (1 + chance) / 2));
    }
}
