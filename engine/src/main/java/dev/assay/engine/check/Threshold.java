package dev.assay.engine.check;

import dev.assay.engine.anomaly.Direction;
import java.time.LocalDate;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Turns a number into a verdict. */
public sealed interface Threshold {
    /** Passes at zero only: the threshold of a count of bad rows, unless the check gives another. */
    static Threshold zero() {
        return new PassWhen(new Condition.Compare(Condition.Operator.EQUAL, 0));
    }

    /** The values that warn, unless they also fail. */
    @Nullable
    Condition warn();

    /** The values that fail. */
    @Nullable
    Condition fail();

    /** Such as {@code > 0} or {@code warn when > 5 fail when > 10}. */
    String text();

    /** The same with each number spelled in another way, such as a length of time. */
    default String text(DoubleFunction<String> spelling) {
        return text();
    }

    /** Whether a verdict needs the metric's earlier values. */
    default boolean needsHistory() {
        return this instanceof Change || this instanceof Anomaly;
    }

    /** Whether its numbers are milliseconds when it judges this metric. */
    default boolean isDurationFor(Metric metric) {
        return metric.isDuration() && !(this instanceof Change change && change.percent());
    }

    /** How its numbers are spelled when it judges this metric. */
    default DoubleFunction<String> spellingFor(Metric metric) {
        return isDurationFor(metric) ? Durations::ofMillis : Condition::number;
    }

    /** NaN and the infinities are no measurement, so they fail every threshold rather than pass one by accident. */
    default Verdict judge(double value) {
        Condition fail = fail();
        if (!Double.isFinite(value) || (fail != null && fail.holds(value))) {
            return Verdict.FAIL;
        }
        Condition warn = warn();
        return warn != null && warn.holds(value) ? Verdict.WARN : Verdict.PASS;
    }

    /** A condition on the check's line, which says when it passes. */
    record PassWhen(Condition condition) implements Threshold {
        @Override
        public @Nullable Condition warn() {
            return null;
        }

        @Override
        public Condition fail() {
            return condition.negate();
        }

        @Override
        public String text() {
            return condition.text();
        }

        @Override
        public String text(DoubleFunction<String> spelling) {
            return condition.text(spelling);
        }
    }

    /** Conditions under {@code warn} and {@code fail}, which say when it does not pass. At least one is set. */
    record Zones(@Nullable Condition warn, @Nullable Condition fail) implements Threshold {
        @Override
        public String text() {
            return text(Condition::number);
        }

        @Override
        public String text(DoubleFunction<String> spelling) {
            return ((warn == null ? "" : "warn when " + warn.text(spelling))
                            + (fail == null ? "" : " fail when " + fail.text(spelling)))
                    .strip();
        }
    }

    /**
     * Limits on a metric less its earlier value. {@link #judge} takes that difference.
     *
     * @param last how many earlier dates an average, minimum or maximum is over; 0 for any other baseline
     * @param percent whether the difference is a percentage of the earlier value
     */
    record Change(Baseline baseline, int last, boolean percent, Threshold limits) implements Threshold {
        public static final int MAX_LAST = 1000;

        /** Such as {@code change avg last 7 percent}. */
        public String phrase() {
            return ("change " + baseline.text()).strip()
                    + (baseline.isAggregate() ? " " + last : "")
                    + (percent ? " percent" : "");
        }

        @Override
        public @Nullable Condition warn() {
            return limits.warn();
        }

        @Override
        public @Nullable Condition fail() {
            return limits.fail();
        }

        @Override
        public String text() {
            return text(Condition::number);
        }

        @Override
        public String text(DoubleFunction<String> spelling) {
            return phrase() + " " + limits.text(spelling);
        }
    }

    /**
     * The range that a metric's past leads one to expect. It has no limits of its own, so it cannot {@link #judge}.
     *
     * @param holidays besides those of the dataset
     * @param windowLength the most earlier points to learn from, or 0 for as many as the detector takes
     */
    record Anomaly(int sensitivity, Direction direction, List<LocalDate> holidays, boolean warnOnly, int windowLength)
            implements Threshold {
        public Anomaly {
            holidays = List.copyOf(holidays);
        }

        @Override
        public @Nullable Condition warn() {
            return null;
        }

        @Override
        public @Nullable Condition fail() {
            return null;
        }

        @Override
        public String text() {
            return "within the expected range";
        }

        @Override
        public Verdict judge(double value) {
            throw new IllegalStateException("An anomaly check has no verdict without its history");
        }
    }
}
