package dev.assay.cli.scan;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Location;
import dev.assay.engine.scan.Outcome;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One verdict in the shape of Soda's results file. */
record CheckResult(Report report, Outcome outcome) {
    Map<String, @Nullable Object> check() {
        Check check = outcome.check();
        Dataset dataset = check.dataset();
        Dataset.Filter filter = dataset == null ? null : dataset.filter();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("identity", identity());
        json.put("name", outcome.name());
        json.put("type", "generic");
        json.put("definition", check.origin().definition());
        json.put(
                "resourceAttributes",
                check.labels().attributes().entrySet().stream()
                        .map(attribute ->
                                new TreeMap<>(Map.of("name", attribute.getKey(), "value", attribute.getValue())))
                        .toList());
        Location location = check.location();
        json.put(
                "location",
                new TreeMap<>(Map.of("filePath", location.file(), "line", location.line(), "col", location.column())));
        json.put("dataSource", report.source());
        json.put("table", dataset == null ? null : dataset.table().label());
        json.put("filter", filter == null ? null : filter.name());
        json.put("column", check.columns().size() == 1 ? check.columns().get(0).text() : null);
        json.put("metrics", outcome.value() == null ? List.of() : List.of(metricIdentity()));
        json.put("outcome", outcome.state().name().toLowerCase(Locale.ROOT));
        json.put(
                "outcomeReasons",
                outcome.reason().isEmpty() ? List.of() : List.of(Map.of("message", outcome.reason())));
        json.put("diagnostics", diagnostics());
        return json;
    }

    Optional<Map<String, Object>> metric() {
        return Optional.ofNullable(outcome.value())
                .map(value -> new TreeMap<>(
                        Map.of("identity", metricIdentity(), "metricName", metricName(), "value", value)));
    }

    String metricIdentity() {
        return "metric-" + hash(outcome.check().location().toString());
    }

    private String metricName() {
        Assertion assertion = outcome.check().assertion();
        if (assertion instanceof Assertion.Measure measure) {
            return measure.metric().name();
        }
        if (assertion instanceof Assertion.Comparison comparison) {
            return comparison.metric().name() + "_difference";
        }
        if (assertion instanceof Assertion.Freshness) {
            return "freshness";
        }
        if (assertion instanceof Assertion.Reference) {
            return "reference";
        }
        if (assertion instanceof Assertion.Funnel) {
            return "filter_interceptor";
        }
        return assertion instanceof Assertion.GroupBy ? "group_by" : "failed_rows";
    }

    private String identity() {
        String given = outcome.check().labels().identity();
        return given == null ? hash("") : given + (outcome.segment().isEmpty() ? "" : " " + outcome.segment());
    }

    // Of the text before its variables were filled in, so that it is the same on every day.
    private String hash(String more) {
        Dataset dataset = outcome.check().dataset();
        String parts = String.join(
                "\n",
                report.source(),
                dataset == null ? "" : dataset.text(),
                outcome.check().origin().definition(),
                outcome.segment(),
                more);
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(parts.getBytes(StandardCharsets.UTF_8))
                        .getLeastSignificantBits());
    }

    private Map<String, Object> diagnostics() {
        Map<String, Object> json = new LinkedHashMap<>();
        Optional.ofNullable(outcome.value()).ifPresent(value -> json.put("value", value));
        if (outcome.check().assertion() instanceof Assertion.Measure measure) {
            Optional.ofNullable(measure.threshold().warn()).ifPresent(warn -> json.put("warn", zone(warn)));
            Optional.ofNullable(measure.threshold().fail()).ifPresent(fail -> json.put("fail", zone(fail)));
        }
        json.putAll(outcome.diagnostics());
        report.findings()
                .sample(outcome)
                .ifPresent(sample -> json.put(
                        "sample",
                        new TreeMap<>(Map.of(
                                "columns",
                                sample.columns(),
                                "rows",
                                sample.rows(),
                                "truncated",
                                sample.truncated(),
                                "sql",
                                outcome.failingRowsSql()))));
        return json;
    }

    private static Map<String, Double> zone(Condition condition) {
        if (condition instanceof Condition.Between range) {
            return new TreeMap<>(
                    range.negated()
                            ? Map.of(
                                    key("lessThan", range.lowerOpen()),
                                    range.lower(),
                                    key("greaterThan", range.upperOpen()),
                                    range.upper())
                            : Map.of(
                                    key("greaterThan", !range.lowerOpen()),
                                    range.lower(),
                                    key("lessThan", !range.upperOpen()),
                                    range.upper()));
        }
        Condition.Compare compare = (Condition.Compare) condition;
        List<String> keys = switch (compare.operator()) {
            case LESS -> List.of("lessThan");
            case LESS_OR_EQUAL -> List.of("lessThanOrEqual");
            case EQUAL -> List.of("greaterThanOrEqual", "lessThanOrEqual");
            case NOT_EQUAL -> List.of("greaterThan", "lessThan");
            case GREATER_OR_EQUAL -> List.of("greaterThanOrEqual");
            case GREATER -> List.of("greaterThan");
        };
        Map<String, Double> zone = new TreeMap<>();
        keys.forEach(key -> zone.put(key, compare.bound()));
        return zone;
    }

    private static String key(String comparison, boolean orEqual) {
        return orEqual ? comparison + "OrEqual" : comparison;
    }
}
