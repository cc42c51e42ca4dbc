package dev.assay.engine.history;

import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Threshold;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Judges a segment that has no number on a date: it has a fault, is NULL, or has vanished.
 *
 * @param holidays the days that this gauge does not judge
 */
record Absences(Gauge gauge, Past past, Set<LocalDate> holidays) {
    // Long enough to be noticed, and short enough that a region that has closed does not fail for ever.
    static final int DATES_TO_MISS_A_SEGMENT = 7;

    Result.Builder fault(Measurement measured) {
        return unlessExcused(measured.getIsWarning() ? Result.State.WARN : Result.State.FAIL, measured.getFault());
    }

    // In a user's SQL, NULL is most often the sum of no rows: a drop to zero in all but name.
    Result.Builder withoutValue() {
        Metric metric = gauge.metric();
        boolean usersOwn = metric == null || metric instanceof Metric.Expression || metric instanceof Metric.Query;
        return compared()
                .filter(before -> usersOwn && gauge.threshold().needsHistory())
                .map(before -> unlessExcused(States.worst(gauge.threshold()), "The value is NULL" + lastSeen(before)))
                .orElseGet(() -> States.skipped(gauge.result(), Judge.NO_VALUE));
    }

    /** Empty once the segment is no longer missed. The times are all the check's measured dates, oldest first. */
    Optional<Result.Builder> vanished(List<Long> times) {
        return past.newest()
                .filter(last -> isStillMissed(last.date().getEpochSecond(), times))
                .map(last -> unlessExcused(Result.State.FAIL, "This segment has vanished" + lastSeen(last)));
    }

    private boolean isStillMissed(long seen, List<Long> times) {
        long now = past.date().getEpochSecond();
        long missed = times.stream()
                .filter(time -> time > seen && time < now && !isHoliday(Instant.ofEpochSecond(time)))
                .limit(DATES_TO_MISS_A_SEGMENT)
                .count();
        return missed < DATES_TO_MISS_A_SEGMENT
                && past.expected().stream().noneMatch(time -> time > seen && time < now);
    }

    private Optional<Past.Entry> compared() {
        List<Past.Entry> earlier = gauge.threshold() instanceof Threshold.Change change
                ? Changes.compared(change, past)
                : past.entries().stream()
                        .filter(entry -> !isHoliday(entry.date()))
                        .toList();
        return earlier.stream()
                .reduce((older, newer) -> newer)
                .filter(entry -> entry.measurement().hasValue());
    }

    private Result.Builder unlessExcused(Result.State state, String reason) {
        if (past.isExpected(past.date())) {
            return States.expected(gauge.result());
        }
        return isHoliday(past.date())
                ? States.holiday(gauge.result(), past)
                : gauge.result().setState(state).setReason(reason);
    }

    private boolean isHoliday(Instant time) {
        return holidays.contains(past.day(time));
    }

    private String lastSeen(Past.Entry entry) {
        String value = entry.measurement().hasValue() ? gauge.spell(entry.value()) : "NULL";
        return ". It was " + value + " on " + past.spell(entry.date());
    }
}
