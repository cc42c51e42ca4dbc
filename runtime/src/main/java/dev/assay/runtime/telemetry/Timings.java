package dev.assay.runtime.telemetry;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.LongStream;

/** Histograms with the same few buckets, from a tenth of a second to an hour. */
public final class Timings {
    private static final Duration[] BUCKETS = LongStream.of(
                    100, 250, 500, 1000, 2000, 5000, 15_000, 60_000, 300_000, 900_000, 3_600_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private Timings() {}

    /** {@code tags} are keys and values in turn. */
    public static Timer timer(MeterRegistry registry, String name, String description, String... tags) {
        return Timer.builder(name)
                .description(description)
                .tags(tags)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
