package dev.assay.engine.history;

import dev.assay.v1.Measurement;
import dev.assay.v1.Series;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One segment's measurements before the date being judged, oldest first.
 *
 * @param expected the dates that a user marked as expected, which may include the one being judged
 */
record Past(Instant date, ZoneId zone, List<Past.Entry> entries, Set<Long> expected) {
    /** What was measured for one date. */
    record Entry(Instant date, Measurement measurement) {
        double value() {
            return measurement.getValue();
        }
    }

    static Past of(Series series, Instant date, ZoneId zone) {
        List<Entry> entries = IntStream.range(0, series.getTimesCount())
                .filter(index -> series.getTimes(index) < date.getEpochSecond())
                .mapToObj(index ->
                        new Entry(Instant.ofEpochSecond(series.getTimes(index)), series.getMeasurements(index)))
                .toList();
        return new Past(date, zone, entries, Set.copyOf(series.getExpectedTimesList()));
    }

    Optional<Entry> newest() {
        return entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(entries.size() - 1));
    }

    /** Those of the newest {@code count} entries that have a value. */
    List<Entry> lastValues(int count) {
        return entries.subList(Math.max(0, entries.size() - count), entries.size()).stream()
                .filter(entry -> entry.measurement().hasValue())
                .toList();
    }

    LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, zone);
    }

    boolean isExpected(Instant time) {
        return expected.contains(time.getEpochSecond());
    }

    /** A date for people to read, with its time unless that is midnight. */
    String spell(Instant time) {
        return spell(LocalDateTime.ofInstant(time, zone));
    }

    static String spell(LocalDateTime time) {
        return time.toLocalDate() + (time.toLocalTime().equals(LocalTime.MIDNIGHT) ? "" : " " + time.toLocalTime());
    }
}
