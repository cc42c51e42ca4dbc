package dev.assay.metadata.queue;

import java.time.Duration;
import java.time.Instant;

/** A job's place in the queue: lower goes first. It is fixed when the job is queued, so that an index can hold it. */
public final class QueueRank {
    private static final Duration HEAD_START_PER_WEIGHT = Duration.ofSeconds(10);

    private QueueRank() {}

    public static long awaited(Instant now) {
        return now.toEpochMilli();
    }

    /** Weight is a head start and no more, so a light run is never starved. */
    public static long ordinary(Instant now, int weight) {
        return Lane.ORDINARY.start()
                + now.minus(HEAD_START_PER_WEIGHT.multipliedBy(weight)).toEpochMilli();
    }

    public static long backfill(Instant now, int weight) {
        return Lane.BACKFILL.start() - Lane.ORDINARY.start() + ordinary(now, weight);
    }
}
