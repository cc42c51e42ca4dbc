package dev.assay.engine.history;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.sodacl.CheckPrinter;
import java.util.List;
import java.util.Optional;

/** Strips a check of its thresholds and of the names that no segment carries, which leaves what it measures. */
final class MetricKeys implements Assertion.Visitor<Optional<Assertion>> {
    private static final String ANY_NAME = "metric";

    private MetricKeys() {}

    static Optional<String> of(Check check) {
        Dataset dataset = check.dataset();
        Dataset.Filter shared = dataset == null ? null : dataset.filter();
        return check.assertion()
                .accept(new MetricKeys())
                .map(bare ->
                        new Check(null, bare, check.filter(), Sampling.DEFAULT, Check.Labels.NONE, Check.Origin.NONE))
                .map(bare -> CheckPrinter.print(bare) + (shared == null ? "" : shared.where()));
    }

    @Override
    public Optional<Assertion> measure(Assertion.Measure measure) {
        Metric metric = measure.metric();
        if (metric instanceof Metric.Expression expression) {
            metric = new Metric.Expression(ANY_NAME, expression.sql());
        } else if (metric instanceof Metric.Query query) {
            metric = new Metric.Query(ANY_NAME, query.sql());
        }
        return Optional.of(new Assertion.Measure(metric, Threshold.zero()));
    }

    @Override
    public Optional<Assertion> freshness(Assertion.Freshness freshness) {
        return Optional.of(new Assertion.Measure(freshness.metric(), Threshold.zero()));
    }

    @Override
    public Optional<Assertion> reference(Assertion.Reference reference) {
        return Optional.of(new Assertion.Reference(
                reference.columns(),
                reference.mustExist(),
                reference.otherTable(),
                reference.otherColumns(),
                Threshold.zero()));
    }

    @Override
    public Optional<Assertion> comparison(Assertion.Comparison comparison) {
        // Its value is a difference, which a tolerance in percent cannot judge without the two sides.
        return Optional.empty();
    }

    @Override
    public Optional<Assertion> schema(Assertion.Schema schema) {
        return Optional.of(new Assertion.Schema(SchemaRules.NONE, SchemaRules.NONE));
    }

    @Override
    public Optional<Assertion> failedRows(Assertion.FailedRows failedRows) {
        return Optional.of(new Assertion.FailedRows(failedRows.condition(), Threshold.zero()));
    }

    @Override
    public Optional<Assertion> failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
        return Optional.of(new Assertion.FailedRowsQuery(failedRows.query(), Threshold.zero()));
    }

    @Override
    public Optional<Assertion> groupBy(Assertion.GroupBy groupBy) {
        // Each inner check's series go by its name, so adding one leaves the others their history.
        return Optional.of(new Assertion.GroupBy(
                groupBy.query(), groupBy.fields(), Assertion.GroupBy.DEFAULT_GROUP_LIMIT, List.of()));
    }

    @Override
    public Optional<Assertion> groupEvolution(Assertion.GroupEvolution evolution) {
        return Optional.of(new Assertion.GroupEvolution(evolution.query(), GroupRules.NONE, GroupRules.NONE));
    }

    @Override
    public Optional<Assertion> funnel(Assertion.Funnel funnel) {
        return Optional.of(new Assertion.Funnel(funnel.stages().stream()
                .map(stage ->
                        new Assertion.Funnel.Stage(stage.name(), stage.condition(), Threshold.zero(), stage.percent()))
                .toList()));
    }
}
