package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.TableName;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Tolerance;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one check, whose variables have been filled in. */
final class CheckReader {
    private final Item item;
    private final Cursor line;
    private final Fields fields;
    private final CheckKeys keys;
    private final ThresholdReader thresholds;
    private final SourceFile file;

    CheckReader(Item item, SourceFile file) {
        this.item = item;
        this.line = new Cursor(item.line());
        this.fields = item.fields();
        this.keys = new CheckKeys(fields, file);
        this.thresholds = new ThresholdReader(line, fields, file);
        this.file = file;
    }

    Check read(@Nullable Dataset dataset, Map<String, String> sectionAttributes, String definition) {
        Check.Labels labels = keys.labels(sectionAttributes);
        String filter = keys.sql("filter").orElse(null);
        Sampling sampling = keys.sampling();
        Assertion assertion = assertion();
        fields.refuseOthers();
        if (filter != null && (isQuery(assertion) || assertion instanceof Assertion.Schema)) {
            file.notice(fields.require("filter"), "'filter' has no effect on this kind of check");
            filter = null;
        }
        Check.Origin origin = new Check.Origin(item.line().location(), defaultName(assertion), definition);
        return new Check(dataset, assertion, filter, sampling, labels, origin);
    }

    /** Whether the check is all the user's own query, and so needs no table. */
    static boolean isQuery(Assertion assertion) {
        return assertion instanceof Assertion.FailedRowsQuery
                || assertion instanceof Assertion.GroupBy
                || assertion instanceof Assertion.GroupEvolution
                || (assertion instanceof Assertion.Measure measure && measure.metric() instanceof Metric.Query);
    }

    private Assertion assertion() {
        item.refuseWhatIsNotRun();
        Optional<HistorySyntax.ChangeWords> change = HistorySyntax.change(line);
        if (change.isPresent() || HistorySyntax.startsAnomaly(line)) {
            Metric metric = line.accept("freshness") ? age() : metric();
            return new Assertion.Measure(
                    metric,
                    change.map(words -> thresholds.change(words, metric.isDuration()))
                            .orElseGet(thresholds::anomaly));
        }
        if (isWholeLine(FunnelKeys.LINE)) {
            return FunnelKeys.read(fields);
        }
        if (line.accept("values in")) {
            return reference();
        }
        if (line.accept("freshness")) {
            return freshness();
        }
        if (isWholeLine("schema")) {
            Assertion.Schema schema =
                    new Assertion.Schema(StructureKeys.schema(fields, "warn"), StructureKeys.schema(fields, "fail"));
            return requireRule(
                    schema,
                    schema.warn().equals(SchemaRules.NONE) && schema.fail().equals(SchemaRules.NONE));
        }
        if (isWholeLine("failed rows")) {
            return failedRows();
        }
        if (isWholeLine("group by")) {
            return GroupByKeys.read(fields, file);
        }
        if (isWholeLine("group evolution")) {
            GroupRules warn = StructureKeys.groups(fields, "warn");
            GroupRules fail = StructureKeys.groups(fields, "fail");
            return requireRule(
                    new Assertion.GroupEvolution(CheckKeys.sql(fields.require("query"), "query"), warn, fail),
                    warn.equals(GroupRules.NONE) && fail.equals(GroupRules.NONE));
        }
        Metric metric = metric();
        return line.accept("same as")
                ? comparison(metric)
                : new Assertion.Measure(metric, thresholds.fixed(metric.isDuration()));
    }

    private Metric metric() {
        Metric metric = MetricReader.read(line, keys);
        if (!(metric instanceof Metric.OfColumn)) {
            for (Scalar key : fields.others()) {
                if (RuleKeys.ALL.contains(key.text()) && fields.get(key.text()).isPresent()) {
                    file.notice(key, "'" + key.text() + "' has no effect on " + metric.name());
                }
            }
        }
        return metric;
    }

    private boolean isWholeLine(String phrase) {
        if (!line.accept(phrase)) {
            return false;
        }
        line.expectEnd(". Write '" + phrase + ":' and indent its keys under it");
        return true;
    }

    private Assertion requireRule(Assertion assertion, boolean hasNone) {
        fields.refuseOthers();
        if (hasNone) {
            throw item.line().error("This check has no rule under 'warn' or 'fail'");
        }
        return assertion;
    }

    private Metric.Age age() {
        boolean older = line.accept("using");
        if (!older) {
            line.expect("(");
        }
        Identifier column = line.identifier("a column");
        String variable = line.accept(older ? "with" : ",")
                ? line.identifier("a variable").name()
                : Variables.NOW;
        if (!older) {
            line.closeColumns();
        }
        Scope scope = file.scope();
        return new Metric.Age(column, variable, scope.instant(variable, item.line()), scope.zone());
    }

    private Assertion freshness() {
        Metric.Age age = age();
        Duration warn = null;
        Duration fail;
        if (line.atEnd()) {
            warn = ThresholdSyntax.ageZone(fields, "warn").orElse(null);
            fail = ThresholdSyntax.ageZone(fields, "fail").orElse(null);
        } else {
            thresholds.ignoreZones();
            fail = ThresholdSyntax.age(line, "<");
        }
        if (warn == null && fail == null) {
            throw thresholds.missing("< 1d");
        }
        return new Assertion.Freshness(age.column(), age.variable(), age.now(), age.zone(), warn, fail);
    }

    private Assertion reference() {
        List<Identifier> columns = line.columns();
        boolean mustExist = !line.accept("must not exist in");
        if (mustExist) {
            line.expect("must exist in");
        }
        TableName other = line.table();
        int start = line.position();
        List<Identifier> otherColumns = line.columns();
        line.expectEnd(". A reference check ends with the other table's columns");
        if (columns.size() != otherColumns.size()) {
            throw line.error(start, "Expected " + columns.size() + " column(s) here, as on the left");
        }
        return new Assertion.Reference(
                columns,
                mustExist,
                other,
                otherColumns,
                ThresholdSyntax.zones(fields).orElse(Threshold.zero()));
    }

    private Assertion comparison(Metric metric) {
        if (metric instanceof Metric.Query) {
            throw item.line().error("'same as' cannot move a query to another table. Use an expression");
        }
        Dataset other = file.dataset(line);
        String source = line.accept("in") ? line.identifier("a data source").name() : null;
        line.expectEnd(". Write 'same as TABLE', then optionally '[FILTER]' and 'in SOURCE'");
        List<Identifier> otherColumns = keys.columns("other columns");
        if (!otherColumns.isEmpty() && otherColumns.size() != metric.columns().size()) {
            throw fields.require("other columns")
                    .error("Expected " + metric.columns().size() + " column(s) here, as in " + metric.text());
        }
        return new Assertion.Comparison(
                metric,
                otherColumns.isEmpty() ? metric : metric.over(otherColumns),
                other,
                source,
                fields.get("tolerance").map(ThresholdSyntax::tolerance).orElse(Tolerance.EXACT));
    }

    private Assertion failedRows() {
        Threshold threshold = ThresholdSyntax.zones(fields).orElse(Threshold.zero());
        Optional<String> condition = keys.sql("fail condition");
        Optional<String> query = keys.sqlOrFile("fail");
        fields.refuseOthers();
        if (condition.isPresent() == query.isPresent()) {
            throw item.line().error("A failed rows check needs either 'fail condition' or 'fail query'");
        }
        return condition.isPresent()
                ? new Assertion.FailedRows(condition.get(), threshold)
                : new Assertion.FailedRowsQuery(query.get(), threshold);
    }

    private String defaultName(Assertion assertion) {
        if (assertion instanceof Assertion.Schema) {
            return "Schema Check";
        }
        return assertion instanceof Assertion.GroupEvolution ? "Group Evolution Check" : item.lineAndZones();
    }
}
