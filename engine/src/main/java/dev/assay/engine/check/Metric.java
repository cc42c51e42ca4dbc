package dev.assay.engine.check;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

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

    /** The user's aggregate over the table. Filters apply to it. */
    record Expression(String name, String sql) implements Metric {}

    /** The user's query, which returns one number. No filter reaches it, and NULL is an error. */
    record Query(String name, String sql) implements Metric {}
}
