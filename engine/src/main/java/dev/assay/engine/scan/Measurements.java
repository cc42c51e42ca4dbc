package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Metric;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.guard.SqlSyntax;
import dev.assay.engine.scan.Probe.Merge;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a metric into probes. An average is a sum and a count, so that it shares them and adds up over key ranges. */
final class Measurements {
    private static final Set<String> EXACT_WORDS = Set.of(
            "sum abs coalesce ifnull nullif least greatest if case when then else end and or not is null in between like"
                    .split(" "));
    private static final Pattern INEXACT_SYMBOLS = Pattern.compile("/|[0-9.][eE][-+]?[0-9]");

    private Measurements() {}

    static Measurement of(Metric metric, Rows rows) {
        if (metric instanceof Metric.RowCount) {
            return Measurement.of(rows.count(""), null);
        } else if (metric instanceof Metric.ValueCount count) {
            return valueCount(count, rows);
        } else if (metric instanceof Metric.Aggregate aggregate) {
            return aggregate(aggregate, rows);
        } else if (metric instanceof Metric.Percentile percentile) {
            return percentile(percentile, rows);
        } else if (metric instanceof Metric.Duplicates duplicates) {
            return duplicates(duplicates, rows);
        } else if (metric instanceof Metric.Lateness lateness) {
            return new LateRows(lateness, rows).measurement();
        } else if (metric instanceof Metric.Expression expression) {
            return expression(expression, rows);
        } else if (metric instanceof Metric.Query query) {
            return query(query, rows.table().target(), false);
        }
        throw new IllegalArgumentException("No plan for the metric " + metric.name());
    }

    /** Without {@code mayBeNull}, a query that gives no number is an error. */
    static Measurement query(Metric.Query metric, Target target, boolean mayBeNull) {
        // Asking for a second row lets a one-row result be read to its end, which keeps the connection.
        Probe probe = new Probe.Query(
                target, "query", "", SqlGuard.query(metric.sql(), target.syntax()), Probe.Shape.ROWS, 2);
        Measurement.Reader reader = answers -> {
            List<List<@Nullable String>> rows = answers.grid(probe).rows();
            Number value = rows.isEmpty() ? null : Numbers.parse(rows.get(0).get(0));
            if (value == null && !mayBeNull) {
                throw BrokenCheck.because("The query of %s returned %s, not a number"
                        .formatted(metric.name(), rows.isEmpty() ? "no row" : "NULL"));
            }
            return value;
        };
        return new Measurement(List.of(probe), reader, null);
    }

    private static Measurement valueCount(Metric.ValueCount metric, Rows rows) {
        ValueConditions values = conditions(metric, rows);
        boolean onlyNull = metric.kind() == Metric.ValueCount.Kind.MISSING
                && metric.rules().missing().isEmpty();
        if (onlyNull && !values.column().nullable() && rows.table().table().enforcesConstraints()) {
            return Measurement.provenZero(rows);
        }
        Measurement count = switch (metric.kind()) {
            case MISSING ->
                onlyNull && rows.own().isEmpty()
                        ? nulls(values, rows)
                        : Measurement.of(rows.count(values.missing()), rows.failing(values.missing()));
            case INVALID -> Measurement.of(rows.count(values.invalid()), rows.failing(values.invalid()));
            case VALID -> Measurement.of(rows.aggregate("COUNT", values.value(), values.valid(), Merge.ADD), null);
        };
        return metric.percent() ? count.percentOf(rows) : count;
    }

    // Two plain counts cost less than a conditional one. One entry holds both, so that they see the same rows.
    private static Measurement nulls(ValueConditions values, Rows rows) {
        return Measurement.of(
                rows.item("COUNT(*) - COUNT(" + values.value() + ")", Merge.ADD), rows.failing(values.missing()));
    }

    private static Measurement aggregate(Metric.Aggregate metric, Rows rows) {
        ValueConditions values = conditions(metric, rows);
        String valid = values.valid();
        // A sum of floating-point numbers depends on the order of adding them.
        Merge sums = values.column().kind() == ColumnKind.FLOAT ? Merge.NONE : Merge.ADD;
        return switch (metric.kind()) {
            case MIN -> Measurement.of(rows.aggregate("MIN", ordered(metric, values), valid, Merge.MIN), null);
            case MAX -> Measurement.of(rows.aggregate("MAX", ordered(metric, values), valid, Merge.MAX), null);
            case SUM -> Measurement.of(sum(rows, values, number(metric, values), sums), null);
            case AVG -> mean(sum(rows, values, number(metric, values), sums), rows, values);
            case MIN_LENGTH -> Measurement.of(rows.aggregate("MIN", values.length(), valid, Merge.MIN), null);
            case MAX_LENGTH -> Measurement.of(rows.aggregate("MAX", values.length(), valid, Merge.MAX), null);
            case AVG_LENGTH -> mean(rows.aggregate("SUM", values.length(), valid, Merge.ADD), rows, values);
            case STDDEV, STDDEV_SAMP -> spread("STDDEV_SAMP", metric, values, rows);
            case STDDEV_POP -> spread("STDDEV_POP", metric, values, rows);
            case VARIANCE, VAR_SAMP -> spread("VAR_SAMP", metric, values, rows);
            case VAR_POP -> spread("VAR_POP", metric, values, rows);
        };
    }

    private static Probe sum(Rows rows, ValueConditions values, String number, Merge merge) {
        String sum = rows.aggregate("SUM", number, values.valid(), merge).sql();
        return rows.item(merge == Merge.NONE ? rows.dialect().failOnOverflow(sum) : sum, merge);
    }

    private static Measurement mean(Probe sum, Rows rows, ValueConditions values) {
        Probe count = rows.aggregate("COUNT", values.value(), values.valid(), Merge.ADD);
        return new Measurement(
                List.of(sum, count),
                answers -> answers.count(count) == 0 ? null : Numbers.mean(answers.number(sum), answers.count(count)),
                null);
    }

    private static Measurement spread(String function, Metric metric, ValueConditions values, Rows rows) {
        String number = rows.dialect().asDouble(number(metric, values));
        String spread =
                rows.aggregate(function, number, values.valid(), Merge.NONE).sql();
        return Measurement.of(rows.item(rows.dialect().failOnOverflow(spread), Merge.NONE), null);
    }

    private static Measurement percentile(Metric.Percentile metric, Rows rows) {
        ValueConditions values = conditions(metric, rows);
        return percentile(rows, ordered(metric, values), values.value(), values.valid(), metric.fraction());
    }

    /** A percentile of {@code number}, over the rows that meet {@code valid} and where {@code source} is not NULL. */
    static Measurement percentile(Rows rows, String number, String source, String valid, BigDecimal fraction) {
        String condition = Sql.and(rows.own(), valid);
        String value = condition.isEmpty() ? number : "CASE WHEN " + condition + " THEN " + number + " END";
        Optional<String> builtIn = rows.dialect().percentile(value, fraction.toPlainString());
        if (builtIn.isPresent()) {
            return Measurement.of(rows.item(builtIn.get(), Merge.NONE), null);
        }
        String present = Sql.and(source + " IS NOT NULL", valid);
        Probe.Aggregate count = rows.aggregate("COUNT", source, valid, Merge.ADD);
        String sorted = "SELECT " + number + " " + rows.from(present) + "\nORDER BY 1";
        Probe ranked = new Probe.Ranked(count, sorted, fraction.doubleValue());
        return new Measurement(List.of(count, ranked), answers -> answers.number(ranked), null);
    }

    private static Measurement duplicates(Metric.Duplicates metric, Rows rows) {
        BoundTable table = rows.table();
        List<Column> columns =
                table.columns(metric.columns()).stream().distinct().toList();
        if (table.table().isUnique(columns.stream().map(Column::name).toList())) {
            return Measurement.provenZero(rows);
        }
        Dialect dialect = rows.dialect();
        List<String> names = columns.stream().map(table::sql).toList();
        List<String> keys = new ArrayList<>();
        List<String> cheapKeys = new ArrayList<>();
        for (Column column : columns) {
            keys.add(dialect.groupKey(table.sql(column), column.declaredType()));
            cheapKeys.add(column.bytewise() ? dialect.bytewise(table.sql(column)) : keys.get(keys.size() - 1));
        }
        String repeated = "(%s %s %s\nGROUP BY %s HAVING COUNT(*) > 1) assay_repeated";
        String from = rows.from(Sql.allPresent(names));
        String count = "SELECT COUNT(*) FROM "
                + repeated.formatted(dialect.selectManyGroups(), "1", from, String.join(", ", cheapKeys));
        String failing = Sql.row(names) + " IN (SELECT * FROM "
                + repeated.formatted(
                        dialect.selectManyGroups(), String.join(", ", names), from, String.join(", ", keys))
                + ")";
        Measurement measurement = Measurement.of(rows.query("duplicates", count), rows.failing(failing));
        return metric.percent() ? measurement.percentOf(rows) : measurement;
    }

    private static Measurement expression(Metric.Expression metric, Rows rows) {
        SqlSyntax syntax = rows.table().target().syntax();
        String sql = SqlGuard.expression(metric.sql(), syntax);
        Set<String> names = SqlGuard.names(sql, syntax);
        boolean floats = rows.table().table().columns().stream()
                .anyMatch(column -> column.kind() == ColumnKind.FLOAT
                        && names.contains(column.name().toLowerCase(Locale.ROOT)));
        String function = SqlGuard.outerFunction(metric.sql(), syntax);
        boolean adds = function.equals("count")
                ? !names.contains("distinct") && !names.contains("select")
                : function.equals("sum") && !floats && isExactArithmetic(sql, names, rows.table());
        // The check's own filter cannot be pushed into a user's aggregate, so it narrows a scan of its own.
        Probe.Scope scope = new Probe.Scope(rows.table(), rows.filter());
        String item = floats && function.matches("sum|avg|std.*|var.*")
                ? rows.dialect().failOnOverflow(sql)
                : sql;
        return Measurement.of(new Probe.Aggregate(scope, item, adds ? Merge.ADD : Merge.NONE, "", true), null);
    }

    // A quotient or a floating-point result would be rounded once for each key range, not once for the table.
    private static boolean isExactArithmetic(String sql, Set<String> names, BoundTable table) {
        Set<String> others = new HashSet<>(names);
        table.table().columns().forEach(column -> others.remove(column.name().toLowerCase(Locale.ROOT)));
        return EXACT_WORDS.containsAll(others) && !INEXACT_SYMBOLS.matcher(sql).find();
    }

    private static ValueConditions conditions(Metric.OfColumn metric, Rows rows) {
        return new ValueConditions(rows.table(), rows.table().column(metric.column()), metric.rules());
    }

    // Widening a single-precision value would show digits that it never had.
    private static String ordered(Metric metric, ValueConditions values) {
        return values.column().kind() == ColumnKind.FLOAT ? values.value() : number(metric, values);
    }

    private static String number(Metric metric, ValueConditions values) {
        Column column = values.column();
        boolean text = column.kind() == ColumnKind.TEXT;
        if (!column.kind().isNumeric() && !(text && values.hasNumericFormat())) {
            throw BrokenCheck.because("%s needs numbers, but the column %s is of type %s%s"
                    .formatted(
                            metric.name(),
                            column.name(),
                            column.type(),
                            text ? ". To read its text as numbers, add a valid format such as decimal" : ""));
        }
        return values.number();
    }
}
