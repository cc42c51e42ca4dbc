package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Durations;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Tolerance;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlWriter;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;

/** Writes a typed check as SodaCL. Parsing the text gives the same check again. */
public final class CheckPrinter {
    private static final Pattern BARE_SOURCE = Pattern.compile("[\\p{L}\\p{N}_-]+");

    private CheckPrinter() {}

    /** A bare check if it has no dataset, and otherwise a whole file. */
    public static String print(Check check) {
        Keys keys = new Keys();
        keys.text("name", check.labels().name());
        String line = check.assertion().accept(new Lines(keys));
        keys.text("filter", check.filter());
        Sampling sampling = check.sampling();
        keys.number("samples limit", sampling.limit());
        keys.texts("samples columns", texts(sampling.columns()));
        keys.text("failed rows query", sampling.query());
        keys.text("identity", check.labels().identity());
        Keys attributes = new Keys();
        check.labels().attributes().forEach(attributes::text);
        keys.map("attributes", attributes);
        return YamlWriter.write(inFile(check, keys.under(line)));
    }

    private static YamlNode inFile(Check check, YamlNode item) {
        Dataset dataset = check.dataset();
        if (dataset == null) {
            return item;
        }
        Keys file = new Keys();
        Dataset other = check.assertion() instanceof Assertion.Comparison comparison ? comparison.other() : dataset;
        for (Dataset filtered : new LinkedHashSet<>(List.of(dataset, other))) {
            Dataset.Filter filter = filtered.filter();
            Keys section = new Keys();
            section.text("where", filter == null ? null : filter.where());
            file.map("filter " + filtered.text(), section);
        }
        file.add("checks for " + dataset.text(), Sequence.block(List.of(item)));
        return file.node();
    }

    private static List<String> texts(List<Identifier> columns) {
        return columns.stream().map(Identifier::text).toList();
    }

    /** Returns a check's line, and adds the keys that belong to its kind. */
    private record Lines(Keys keys) implements Assertion.Visitor<String> {
        @Override
        public String measure(Assertion.Measure measure) {
            return withThreshold(
                    metric(measure.metric()),
                    measure.threshold(),
                    measure.threshold().spellingFor(measure.metric()));
        }

        @Override
        public String freshness(Assertion.Freshness freshness) {
            String line = metric(freshness.metric());
            Duration warn = freshness.warnAfter();
            Duration fail = freshness.failAfter();
            if (warn == null) {
                return fail == null ? line : line + " < " + Durations.text(fail);
            }
            keys.text("warn", "when > " + Durations.text(warn));
            keys.text("fail", fail == null ? null : "when > " + Durations.text(fail));
            return line;
        }

        @Override
        public String reference(Assertion.Reference reference) {
            zonesUnlessZero(reference.threshold());
            return "values in (" + String.join(", ", texts(reference.columns()))
                    + (reference.mustExist() ? ") must exist in " : ") must not exist in ")
                    + reference.otherTable().text() + " (" + String.join(", ", texts(reference.otherColumns())) + ")";
        }

        @Override
        public String comparison(Assertion.Comparison comparison) {
            String line = metric(comparison.metric()) + " same as "
                    + comparison.other().text();
            if (!comparison.otherMetric().equals(comparison.metric())) {
                keys.texts("other columns", texts(comparison.otherMetric().columns()));
            }
            if (!comparison.tolerance().equals(Tolerance.EXACT)) {
                keys.add("tolerance", Scalar.plain(comparison.tolerance().text()));
            }
            String source = comparison.otherSource();
            return source == null ? line : line + " in " + word(source);
        }

        @Override
        public String schema(Assertion.Schema schema) {
            keys.map("warn", StructureKeys.write(schema.warn()));
            keys.map("fail", StructureKeys.write(schema.fail()));
            return "schema";
        }

        @Override
        public String failedRows(Assertion.FailedRows failedRows) {
            keys.text("fail condition", failedRows.condition());
            zonesUnlessZero(failedRows.threshold());
            return "failed rows";
        }

        @Override
        public String failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
            keys.text("fail query", failedRows.query());
            zonesUnlessZero(failedRows.threshold());
            return "failed rows";
        }

        @Override
        public String groupBy(Assertion.GroupBy groupBy) {
            keys.text("query", groupBy.query());
            keys.texts("fields", groupBy.fields());
            if (groupBy.groupLimit() != Assertion.GroupBy.DEFAULT_GROUP_LIMIT) {
                keys.number("group_limit", groupBy.groupLimit());
            }
            keys.add(
                    "checks",
                    Sequence.block(groupBy.checks().stream().map(Lines::inner).toList()));
            return "group by";
        }

        @Override
        public String groupEvolution(Assertion.GroupEvolution evolution) {
            keys.text("query", evolution.query());
            keys.map("warn", StructureKeys.write(evolution.warn()));
            keys.map("fail", StructureKeys.write(evolution.fail()));
            return "group evolution";
        }

        @Override
        public String funnel(Assertion.Funnel funnel) {
            FunnelKeys.write(funnel, keys);
            return FunnelKeys.LINE;
        }

        private static YamlNode inner(Assertion.GroupBy.Inner inner) {
            Keys keys = new Keys();
            keys.text("name", inner.name().isEmpty() ? null : inner.name());
            return keys.under(
                    new Lines(keys).withThreshold(word(inner.column()), inner.threshold(), Condition::number));
        }

        private String metric(Metric metric) {
            if (metric instanceof Metric.OfColumn ofColumn) {
                RuleKeys.write(ofColumn.rules(), keys);
            } else if (metric instanceof Metric.Expression expression) {
                keys.text(expression.name() + " expression", expression.sql());
                return word(expression.name());
            } else if (metric instanceof Metric.Query query) {
                keys.text(query.name() + " query", query.sql());
                return word(query.name());
            } else if (metric instanceof Metric.Lateness lateness) {
                Duration allowed = lateness.allowed();
                keys.text(MetricReader.ALLOWED_LATENESS, allowed == null ? null : Durations.text(allowed));
            } else if (metric instanceof Metric.Age age) {
                String variable = age.variable().equals(Variables.NOW) ? "" : ", " + word(age.variable());
                return "freshness(" + age.column().text() + variable + ")";
            }
            return metric.text();
        }

        private String withThreshold(String line, Threshold threshold, DoubleFunction<String> spelling) {
            if (threshold instanceof Threshold.Change change) {
                return withThreshold(change.phrase() + " for " + line, change.limits(), spelling);
            }
            if (threshold instanceof Threshold.Anomaly anomaly) {
                HistorySyntax.write(anomaly, keys);
                return "anomaly detection for " + line;
            }
            if (threshold instanceof Threshold.PassWhen) {
                return line + " " + threshold.text(spelling);
            }
            keys.zones(threshold, spelling);
            return line;
        }

        private void zonesUnlessZero(Threshold threshold) {
            if (!threshold.equals(Threshold.zero())) {
                keys.zones(threshold, Condition::number);
            }
        }

        // Quotes a name that would not read as one word, or would read as the start of another construct.
        private static String word(String name) {
            boolean reserved =
                    name.matches("(schema|freshness|checks|variables|filter|attributes|reconciliation)(-.*)?");
            return BARE_SOURCE.matcher(name).matches() && !reserved
                    ? name
                    : Identifier.exact(name).text();
        }
    }
}
