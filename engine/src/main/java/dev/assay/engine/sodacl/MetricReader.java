package dev.assay.engine.sodacl;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the metric that a check's line starts with, and the keys that define it. */
final class MetricReader {
    static final String ALLOWED_LATENESS = "allowed_lateness";

    private static final List<String> BUILT_IN = Stream.concat(
                    Arrays.stream(Metric.Aggregate.Kind.values())
                            .map(kind -> kind.name().toLowerCase(Locale.ROOT)),
                    Stream.of(
                            "row_count",
                            "missing_count",
                            "missing_percent",
                            "invalid_count",
                            "invalid_percent",
                            "valid_count",
                            "valid_percent",
                            "duplicate_count",
                            "duplicate_percent",
                            "percentile",
                            "late_count",
                            "late_percent",
                            "lateness_percentile",
                            "freshness",
                            "schema"))
            .toList();
    private static final List<String> PHRASES = List.of(
            "failed rows",
            "group by",
            "group evolution",
            "values in",
            FunnelKeys.LINE,
            "anomaly detection",
            "change for");

    private MetricReader() {}

    static Metric read(Cursor line, CheckKeys keys) {
        int start = line.position();
        String written = line.rest();
        String name = line.identifier("a check, such as 'row_count > 0'").name();
        Optional<Metric> own = keys.sql(name + " expression").map(sql -> new Metric.Expression(name, sql));
        Optional<Metric> query = keys.sqlOrFile(name).map(sql -> new Metric.Query(name, sql));
        if (own.isPresent() && query.isPresent()) {
            throw line.error(start, "Give '" + name + "' an expression or a query, not both");
        }
        if (own.isPresent() || query.isPresent()) {
            // Soda lets such a metric name columns, to no effect on its value.
            if (line.sees("(")) {
                line.columns();
            }
            return own.or(() -> query).orElseThrow();
        }
        if (!BUILT_IN.contains(name) || name.equals("schema") || name.equals("freshness")) {
            throw unknown(name, written, keys, line, start);
        }
        if (name.equals("row_count")) {
            if (line.sees("(")) {
                throw line.error(line.position(), "'row_count' takes no column. To count values, use valid_count");
            }
            return new Metric.RowCount();
        }
        if (name.startsWith("late")) {
            return lateness(Metric.Lateness.Kind.valueOf(name.toUpperCase(Locale.ROOT)), line, keys.fields());
        }
        if (!line.sees("(")) {
            throw line.expected("a column in brackets, as in " + name + "(amount)");
        }
        if (name.startsWith("duplicate_")) {
            return new Metric.Duplicates(name.endsWith("_percent"), line.columns());
        }
        line.expect("(");
        Metric metric = ofColumn(name, line, RuleKeys.read(keys.fields()));
        if (line.sees(",")) {
            throw line.error(line.position(), "'" + name + "' takes one column");
        }
        line.closeColumns();
        return metric;
    }

    private static Metric ofColumn(String name, Cursor line, ValueRules rules) {
        Identifier column = line.identifier("a column");
        String upper = name.toUpperCase(Locale.ROOT);
        if (name.equals("percentile")) {
            if (!line.accept(",")) {
                throw line.expected("a comma and a fraction, as in percentile(amount, 0.95)");
            }
            return new Metric.Percentile(column, fraction(line), rules);
        }
        if (name.endsWith("_count") || name.endsWith("_percent")) {
            Metric.ValueCount.Kind kind = Metric.ValueCount.Kind.valueOf(upper.substring(0, upper.indexOf('_')));
            return new Metric.ValueCount(kind, name.endsWith("_percent"), column, rules);
        }
        return new Metric.Aggregate(Metric.Aggregate.Kind.valueOf(upper), column, rules);
    }

    private static Metric lateness(Metric.Lateness.Kind kind, Cursor line, Fields keys) {
        boolean percentile = kind == Metric.Lateness.Kind.LATENESS_PERCENTILE;
        String example = ", as in " + kind.name().toLowerCase(Locale.ROOT) + "(created_at, loaded_at"
                + (percentile ? ", 0.95)" : ")");
        if (!line.accept("(")) {
            throw line.expected("an event time and an arrival time" + example);
        }
        Identifier eventTime = line.identifier("a column");
        if (!line.accept(",")) {
            throw line.expected("a comma and the arrival time" + example);
        }
        Identifier arrivalTime = line.identifier("a column");
        if (percentile && !line.accept(",")) {
            throw line.expected("a comma and a fraction" + example);
        }
        BigDecimal fraction = percentile ? fraction(line) : null;
        line.closeColumns();
        // SodaCL's own keys have spaces, and assay.yml spells this one with an underscore.
        Optional<YamlNode> allowed = keys.get(ALLOWED_LATENESS).or(() -> keys.get("allowed lateness"));
        return new Metric.Lateness(
                kind,
                eventTime,
                arrivalTime,
                fraction,
                allowed.map(MetricReader::allowedLateness).orElse(null));
    }

    private static Duration allowedLateness(YamlNode node) {
        Cursor value = new Cursor(node.asScalar("'" + ALLOWED_LATENESS + "'"));
        double millis = ThresholdSyntax.millis(value);
        value.expectEnd(". Write a length of time, such as 2h or 1h30m");
        if (millis < 0) {
            throw node.error("'" + ALLOWED_LATENESS + "' cannot be negative");
        }
        return Duration.ofMillis((long) millis);
    }

    private static BigDecimal fraction(Cursor line) {
        int start = line.position();
        BigDecimal fraction = line.number().stripTrailingZeros();
        if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
            throw line.error(start, "A percentile is a fraction from 0 to 1, such as 0.95");
        }
        return fraction;
    }

    private static InvalidInput unknown(String name, String written, CheckKeys keys, Cursor line, int start) {
        for (Scalar key : keys.fields().others()) {
            for (String kind : List.of("expression", "query")) {
                String lastWord = key.text().substring(key.text().lastIndexOf(' ') + 1);
                if (!key.text().startsWith("fail")
                        && Hints.closest(lastWord, List.of(kind)).isPresent()) {
                    return key.error("This key must be named after the check's metric: '" + name + " " + kind + "'");
                }
            }
        }
        String twoWords = Arrays.stream(written.split(" ", 3)).limit(2).collect(Collectors.joining(" "));
        String hint = Hints.closest(twoWords, PHRASES)
                .or(() -> Hints.closest(name, BUILT_IN))
                .or(() -> Hints.closest(twoWords, BUILT_IN))
                .map(word -> ". Did you mean '" + word + "'?")
                .orElse(". To define your own, add '" + name + " expression' or '" + name + " query' under the check");
        return line.error(start, "Unknown metric " + Hints.quote(name) + hint);
    }
}
