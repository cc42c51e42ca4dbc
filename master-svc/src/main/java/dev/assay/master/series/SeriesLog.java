package dev.assay.master.series;

import dev.assay.metadata.result.ResultRow;
import dev.assay.metadata.series.ExpectedPointRow;
import dev.assay.metadata.series.Measured;
import dev.assay.v1.History;
import dev.assay.v1.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A stretch of one check's measurements, with what users have said about them. */
final class SeriesLog {
    private final NavigableMap<Instant, Measured> dates = new TreeMap<>();
    private final Map<String, List<Long>> expectedTimes = new HashMap<>();
    private final List<String> holidays;

    SeriesLog(Collection<Measured> measured, List<ExpectedPointRow> expected, List<String> holidays) {
        measured.forEach(one -> dates.put(one.date(), one));
        expected.forEach(point -> expectedTimes
                .computeIfAbsent(point.segment, segment -> new ArrayList<>())
                .add(point.executionDate.getEpochSecond()));
        this.holidays = holidays;
    }

    Collection<Measured> from(Instant first) {
        return dates.tailMap(first, true).values();
    }

    History before(Instant date, Window window) {
        Deque<Measured> past = new ArrayDeque<>();
        for (Measured earlier : dates.headMap(date, false).descendingMap().values()) {
            if (!window.holds(past.size() + 1, Duration.between(earlier.date(), date))) {
                break;
            }
            past.addFirst(earlier);
        }
        History.Builder history = History.newBuilder().addAllHolidays(holidays);
        Map<String, Series.Builder> series = new LinkedHashMap<>();
        for (Measured earlier : past) {
            long time = earlier.date().getEpochSecond();
            history.addTimes(time);
            earlier.segments()
                    .forEach((segment, measurement) -> series.computeIfAbsent(segment, this::start)
                            .addTimes(time)
                            .addMeasurements(measurement));
        }
        series.values().forEach(history::addSeries);
        return history.build();
    }

    private Series.Builder start(String segment) {
        return Series.newBuilder()
                .setSegment(segment)
                .addAllExpectedTimes(expectedTimes.getOrDefault(ResultRow.storedSegment(segment), List.of()));
    }
}
