package dev.assay.engine.history;

import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Baseline;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.v1.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges a change check. */
final class Changes {
    private static final Duration LONGEST_DAY = Duration.ofHours(26);

    private Changes() {}

    static Duration reach(Threshold.Change change) {
        return period(change.baseline())
                .map(period -> LONGEST_DAY.plusDays(period.getMonths() * 31L + period.getDays() - 1))
                .orElse(Duration.ZERO);
    }

    static Result.Builder judge(Gauge gauge, Threshold.Change change, double value, Past past) {
        Result.Builder result = gauge.result();
        List<Past.Entry> earlier = compared(change, past);
        if (earlier.isEmpty()) {
            String lack = wanted(change, past)
                    .map(time -> "no value for " + Past.spell(time))
                    .orElse("no earlier value");
            return States.skipped(
                    result, "There is " + lack + " to compare with yet. The value is " + gauge.spell(value));
        }
        BigDecimal base = base(change.baseline(), earlier);
        Instant newest = earlier.get(earlier.size() - 1).date();
        result.getDetailBuilder()
                .setComparedValue(base.doubleValue())
                .setComparedDate(Timestamp.newBuilder().setSeconds(newest.getEpochSecond()));
        String source = change.baseline().isAggregate()
                ? ", the " + change.baseline().text().replace("last", "of the last ") + earlier.size()
                : " on " + past.spell(newest);
        String sides = gauge.spell(value) + " against " + gauge.spell(base.doubleValue()) + source;

        double difference = difference(BigDecimal.valueOf(value), base, change.percent());
        if (Double.isFinite(difference)) {
            result.setResultValue(difference);
        }
        // An infinite percentage lies beyond every bound on its side, as the largest finite one does.
        Verdict verdict = change.judge(Math.max(-Double.MAX_VALUE, Math.min(difference, Double.MAX_VALUE)));
        if ((value == 0) == (base.signum() == 0)) {
            return result.setState(States.of(verdict)).setReason(sides);
        }
        boolean isCure = value == 0 && countsFaults(gauge.metric());
        return result.setState(States.of(verdict == Verdict.PASS && !isCure ? Verdict.WARN : verdict))
                .setReason((value == 0 ? "Went to zero: " : "Moved from zero: ") + sides);
    }

    /** The earlier values that a change is measured from, oldest first. */
    static List<Past.Entry> compared(Threshold.Change change, Past past) {
        return wanted(change, past)
                .map(time -> at(time, past))
                .orElseGet(() -> past.lastValues(Math.max(1, change.last())));
    }

    private static Optional<LocalDateTime> wanted(Threshold.Change change, Past past) {
        return period(change.baseline()).map(LocalDateTime.ofInstant(past.date(), past.zone())::minus);
    }

    private static Optional<Period> period(Baseline baseline) {
        return switch (baseline) {
            case SAME_TIME_YESTERDAY -> Optional.of(Period.ofDays(1));
            case SAME_DAY_LAST_WEEK -> Optional.of(Period.ofWeeks(1));
            case SAME_DAY_LAST_MONTH -> Optional.of(Period.ofMonths(1));
            case PREVIOUS, AVG, MIN, MAX -> Optional.empty();
        };
    }

    // By the wall clock, since a week that holds a change of daylight saving is not 168 hours long.
    private static List<Past.Entry> at(LocalDateTime time, Past past) {
        List<Past.Entry> exact = on(time.atZone(past.zone()).toInstant(), past);
        // Where the clocks skip midnight, that day starts at another time than the rest.
        boolean startsDay =
                past.day(past.date()).atStartOfDay(past.zone()).toInstant().equals(past.date());
        return exact.isEmpty() && startsDay
                ? on(time.toLocalDate().atStartOfDay(past.zone()).toInstant(), past)
                : exact;
    }

    private static List<Past.Entry> on(Instant date, Past past) {
        return past.entries().stream()
                .filter(entry ->
                        entry.date().equals(date) && entry.measurement().hasValue())
                .toList();
    }

    private static BigDecimal base(Baseline baseline, List<Past.Entry> earlier) {
        List<BigDecimal> values =
                earlier.stream().map(entry -> BigDecimal.valueOf(entry.value())).toList();
        return switch (baseline) {
            case AVG ->
                values.stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL128);
            case MIN -> Collections.min(values);
            case MAX -> Collections.max(values);
            case PREVIOUS, SAME_TIME_YESTERDAY, SAME_DAY_LAST_WEEK, SAME_DAY_LAST_MONTH -> values.get(0);
        };
    }

    // In decimal, so that 1.1 after 1 is a change of exactly 10%.
    private static double difference(BigDecimal value, BigDecimal base, boolean percent) {
        BigDecimal difference = value.subtract(base);
        if (!percent || difference.signum() == 0) {
            return difference.doubleValue();
        }
        return base.signum() == 0
                ? difference.signum() * Double.POSITIVE_INFINITY
                : difference
                        .movePointRight(2)
                        .divide(base.abs(), MathContext.DECIMAL128)
                        .doubleValue();
    }

    private static boolean countsFaults(@Nullable Metric metric) {
        return metric instanceof Metric.Duplicates
                || metric instanceof Metric.Lateness
                || (metric instanceof Metric.ValueCount count && count.kind() != Metric.ValueCount.Kind.VALID);
    }
}
