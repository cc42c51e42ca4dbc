package dev.assay.engine.check;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a check claims about the data: one record for each kind of check. */
public sealed interface Assertion {
    <R> R accept(Visitor<R> visitor);

    /** Handles every kind, so that a new kind breaks the build until it is handled everywhere. */
    interface Visitor<R> {
        R measure(Measure measure);

        R freshness(Freshness freshness);

        R reference(Reference reference);

        R comparison(Comparison comparison);

        R schema(Schema schema);

        R failedRows(FailedRows failedRows);

        R failedRowsQuery(FailedRowsQuery failedRowsQuery);

        R groupBy(GroupBy groupBy);

        R groupEvolution(GroupEvolution groupEvolution);

        /** Has a body only so that a visitor written before this kind still compiles. Override it. */
        default R funnel(Funnel funnel) {
            throw new UnsupportedOperationException("This visitor does not know the filter interceptor");
        }
    }

    /** A metric against a threshold. */
    record Measure(Metric metric, Threshold threshold) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.measure(this);
        }
    }

    /**
     * The age of a column's newest value, in milliseconds. At least one limit is set.
     *
     * @param variable the variable that {@code now} was read from, usually NOW
     * @param zone the zone of column values that have none: UTC in a scan, else the dataset's
     */
    record Freshness(
            Identifier column,
            String variable,
            Instant now,
            ZoneId zone,
            @Nullable Duration warnAfter,
            @Nullable Duration failAfter)
            implements Assertion {
        /** What it measures. */
        public Metric.Age metric() {
            return new Metric.Age(column, variable, now, zone);
        }

        /** The limits over milliseconds. One trips only when the age is greater. */
        public Threshold threshold() {
            return new Threshold.Zones(olderThan(warnAfter), olderThan(failAfter));
        }

        private static @Nullable Condition olderThan(@Nullable Duration limit) {
            return limit == null ? null : new Condition.Compare(Condition.Operator.GREATER, (double) limit.toMillis());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.freshness(this);
        }
    }

    /** With {@code mustExist}, counts rows that match nothing in the other table; else counts matching pairs. */
    record Reference(
            List<Identifier> columns,
            boolean mustExist,
            TableName otherTable,
            List<Identifier> otherColumns,
            Threshold threshold)
            implements Assertion {
        public Reference {
            columns = List.copyOf(columns);
            otherColumns = List.copyOf(otherColumns);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.reference(this);
        }
    }

    /**
     * A metric here against the same on another table: {@code sum(amount) same as orders in lake}. The value is this
     * one less the other. The check's own filter narrows both sides.
     *
     * @param otherMetric differs from {@code metric} only where the other table names its columns differently
     * @param otherSource the other table's data source, or null for the check's own
     */
    record Comparison(
            Metric metric,
            Metric otherMetric,
            Dataset other,
            @Nullable String otherSource,
            Tolerance tolerance) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.comparison(this);
        }
    }

    /** Fails if a rule in {@code fail} is broken, else warns if one in {@code warn} is. It has no value. */
    record Schema(SchemaRules warn, SchemaRules fail) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.schema(this);
        }
    }

    /** Counts the rows for which the user's condition is true. */
    record FailedRows(String condition, Threshold threshold) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.failedRows(this);
        }
    }

    /** Counts the rows that the user's query returns. No filter reaches it. */
    record FailedRowsQuery(String query, Threshold threshold) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.failedRowsQuery(this);
        }
    }

    /**
     * Runs a query once, and each inner check on each of its rows.
     *
     * @param fields the result columns that name a group
     * @param groupLimit more groups than this are an error
     */
    record GroupBy(String query, List<String> fields, int groupLimit, List<Inner> checks) implements Assertion {
        public static final int DEFAULT_GROUP_LIMIT = 1000;

        /** Judges the result column {@code column}. It is reported as {@code name [a,b]}, with the group's fields. */
        public record Inner(String name, String column, Threshold threshold) {}

        public GroupBy {
            fields = List.copyOf(fields);
            checks = List.copyOf(checks);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.groupBy(this);
        }
    }

    /** The filter interceptor: counts the rows that each of a sequence of filters drops. Each stage is a segment. */
    record Funnel(List<Stage> stages) implements Assertion {
        public static final int MAX_STAGES = 50;

        /**
         * A filter. Its value is the rows that it drops of those that the stages before it kept.
         *
         * @param condition the user's SQL, which is true for a row to keep
         * @param threshold null for a stage that always passes
         * @param percent whether the value is a percentage of the rows that reach the stage
         */
        public record Stage(
                String name, String condition, @Nullable Threshold threshold, boolean percent) {
            /** Spells a number of its threshold. */
            public String number(double value) {
                return Condition.number(value) + (percent ? "%" : "");
            }

            public String thresholdText() {
                return threshold == null ? "" : threshold.text(this::number);
            }
        }

        public Funnel {
            stages = List.copyOf(stages);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.funnel(this);
        }
    }

    /** Tests the groups that a query returns. It has no value. */
    record GroupEvolution(String query, GroupRules warn, GroupRules fail) implements Assertion {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.groupEvolution(this);
        }
    }
}
