package dev.assay.metadata.series;

import dev.assay.metadata.database.Messages;
import dev.assay.v1.History;
import dev.assay.v1.Measurement;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** One execution date's measurements, by segment and in the order of their results. */
public record Measured(Instant date, long taskId, Map<String, Measurement> segments) {
    static Measured read(Object[] row) {
        Map<String, Measurement> segments = new LinkedHashMap<>();
        Messages.read(History.parser(), (byte[]) row[2])
                .getSeriesList()
                .forEach(series -> segments.put(series.getSegment(), series.getMeasurements(0)));
        return new Measured((Instant) row[0], (Long) row[1], segments);
    }

    byte[] bytes() {
        History.Builder stored = History.newBuilder();
        segments.forEach((segment, measurement) ->
                stored.addSeriesBuilder().setSegment(segment).addMeasurements(measurement));
        return stored.build().toByteArray();
    }
}
