package dev.assay.master.series;

import dev.assay.metadata.series.Measured;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes the measurements out of one task's results. */
final class Readings {
    private Readings() {}

    /** An error says nothing about the data, so it leaves no trace in a series. */
    static boolean isMeasured(List<Result> results) {
        return !results.isEmpty() && results.stream().noneMatch(result -> result.getState() == Result.State.ERROR);
    }

    static Measured of(Instant date, long taskId, List<Result> results) {
        Map<String, Measurement> segments = new LinkedHashMap<>();
        results.stream()
                .filter(Result::hasMeasurement)
                .forEach(result -> segments.put(result.getSegment(), result.getMeasurement()));
        return new Measured(date, taskId, segments);
    }
}
