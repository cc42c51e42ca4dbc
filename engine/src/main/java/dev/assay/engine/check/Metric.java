package dev.assay.engine.check;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A number that can be measured. Two metrics over the same rows are the same exactly when they are equal. */
public sealed interface Metric {
    /** The name in SodaCL, such as {@code missing_count}. */
    String name();

    /** The columns named in the brackets. */
    default List<Identifier> columns() {
        return List.of();
    }

    /** The same metric over other columns, of which there are as many. */
    default Metric over(List<Identifier> others) {
        return this;
    }

    /** The metric as a check's line spells it, such as {@code percentile(amount, 0.5)}. */
    default String text() {
        return columns().isEmpty()
                ? name()
                : columns().stream().map(Identifier::text).collect(Collectors.joining(", ", name() + "(", ")"));
    }

    /** Whether its values are milliseconds. */
    default boolean isDuration() {
        return false;
    }

    /** Whether its values are percentages. */
    default boolean percent() {
        return false;
    }

    /** A metric of one column, which rules for missing and valid values apply to. */
    sealed interface OfColumn extends Metric {
        Identifier column();

        ValueRules rules();

        OfColumn withRules(ValueRules rules);

        @Override
        default List<Identifier> columns() {
            return List.of(column());
        }
    }

    /** The number of rows. */
    record RowCount() implements Metric {
        @Override
        public String name() {
            return "row_count";
        }
    }

    /** A statistic of a column's valid values. It has no value when there are none. */
    record Aggregate(Aggregate.Kind kind, Identifier column, ValueRules rules) implements OfColumn {
        /** {@code STDDEV} and {@code VARIANCE} are the sample forms. Lengths count characters. */
        public enum Kind {
            MIN,
            MAX,
            AVG,
            SUM,
            MIN_LENGTH,
            MAX_LENGTH,
            AVG_LENGTH,
            STDDEV,
            STDDEV_SAMP,
            STDDEV_POP,
            VARIANCE,
            VAR_SAMP,
            VAR_POP
        }

        @Override
        public String name() {
            return kind.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public Aggregate withRules(ValueRules rules) {
            return new Aggregate(kind, column, rules);
        }

        @Override
        public Metric over(List<Identifier> others) {
            return new Aggregate(kind, others.get(0), rules);
        }
    }

    /** Of a column's n valid values in order, number ceil(fraction * n), or the first. */
    record Percentile(Identifier column, BigDecimal fraction, ValueRules rules) implements OfColumn {
        @Override
        public String name() {
            return "percentile";
        }

        @Override
        public String text() {
            return "percentile(" + column.text() + ", " + fraction.toPlainString() + ")";
        }

        @Override
        public Percentile withRules(ValueRules rules) {
            return new Percentile(column, fraction, rules);
        }

        @Override
        public Metric over(List<Identifier> others) {
            return new Percentile(others.get(0), fraction, rules);
        }
    }

    /** How many of a column's values are of one kind, or with {@code percent} their share of all rows. */
    record ValueCount(ValueCount.Kind kind, boolean percent, Identifier column, ValueRules rules) implements OfColumn {
        /** Each value is of exactly one kind. */
        public enum Kind {
            MISSING,
            INVALID,
            VALID
        }

        @Override
        public String name() {
            return kind.name().toLowerCase(Locale.ROOT) + (percent ? "_percent" : "_count");
        }

        @Override
        public ValueCount withRules(ValueRules rules) {
            return new ValueCount(kind, percent, column, rules);
        }

        @Override
        public Metric over(List<Identifier> others) {
            return new ValueCount(kind, percent, others.get(0), rules);
        }
    }

    /** How many distinct values occur more than once, or with {@code percent} that number against all rows. */
    record Duplicates(boolean percent, List<Identifier> columns) implements Metric {
        public Duplicates {
            columns = List.copyOf(columns);
        }

        @Override
        public String name() {
            return percent ? "duplicate_percent" : "duplicate_count";
        }

        @Override
        public Metric over(List<Identifier> others) {
            return new Duplicates(percent, others);
        }
    }

    /**
     * A measure of how long after their events rows arrived. A row that lacks either time has no lateness.
     *
     * @param fraction set for a percentile only
     * @param allowed how long a row may take without being late; null leaves it to the dataset's partitioning
     */
    record Lateness(
            Lateness.Kind kind,
            Identifier eventTime,
            Identifier arrivalTime,
            @Nullable BigDecimal fraction,
            @Nullable Duration allowed)
            implements Metric {
        /** Each is the SodaCL metric of that name. */
        public enum Kind {
            LATE_COUNT,
            LATE_PERCENT,
            LATENESS_PERCENTILE
        }

        @Override
        public String name() {
            return kind.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public List<Identifier> columns() {
            return List.of(eventTime, arrivalTime);
        }

        @Override
        public String text() {
            return name() + "(" + eventTime.text() + ", " + arrivalTime.text()
                    + (fraction == null ? "" : ", " + fraction.toPlainString()) + ")";
        }

        @Override
        public Metric over(List<Identifier> others) {
            return new Lateness(kind, others.get(0), others.get(1), fraction, allowed);
        }

        @Override
        public boolean isDuration() {
            return kind == Kind.LATENESS_PERCENTILE;
        }

        @Override
        public boolean percent() {
            return kind == Kind.LATE_PERCENT;
        }
    }

    /** What an {@link Assertion.Freshness} measures, as the metric of a change or anomaly check. */
    record Age(Identifier column, String variable, Instant now, ZoneId zone) implements Metric {
        @Override
        public String name() {
            return "freshness";
        }

        @Override
        public List<Identifier> columns() {
            return List.of(column);
        }

        @Override
        public boolean isDuration() {
            return true;
        }
    }

    /** The user's aggregate over the table. Filters apply to it. */
    record Expression(String name, String sql) implements Metric {}

    /** The user's query, which returns one number. No filter reaches it, and NULL is an error without history. */
    record Query(String name, String sql) implements Metric {}
}
