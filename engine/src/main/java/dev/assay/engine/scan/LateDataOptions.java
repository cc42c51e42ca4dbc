package dev.assay.engine.scan;

import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What lateness metrics need to know of a dataset and its run.
 *
 * @param allowedLateness for checks that give none
 * @param heatMap whether to count rows by event time and arrival time, which costs a statement of its own
 * @param clock says which times are in the future. A run's {@code NOW} cannot: in a re-check it is before the late rows
 */
public record LateDataOptions(@Nullable Duration allowedLateness, boolean heatMap, Clock clock) {
    public static final LateDataOptions DEFAULT = new LateDataOptions(null, false, Clock.systemUTC());
}
