package dev.assay.engine.scan;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What lateness metrics need to know of a dataset and its run.
 *
 * @param allowedLateness for checks that give none
 * @param partition the one that the run is about, if the dataset is partitioned
 * @param heatMap whether to count rows by event time and arrival time, which costs a statement of its own
 * @param clock says which times are in the future. A run's {@code NOW} cannot: in a re-check it is before the late rows
 */
public record LateDataOptions(
        @Nullable Duration allowedLateness, @Nullable Partition partition, boolean heatMap, Clock clock) {
    public static final LateDataOptions DEFAULT = new LateDataOptions(null, null, false, Clock.systemUTC());

    /** A day or an hour. Where {@code column} holds text or numbers, this is the time that it stands for. */
    public record Partition(String column, boolean hourly, Instant start) {}
}
