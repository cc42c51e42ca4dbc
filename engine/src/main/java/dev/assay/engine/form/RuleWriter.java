package dev.assay.engine.form;

import static dev.assay.engine.form.FormValues.orEmpty;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.sodacl.Variables;
import dev.assay.v1.Rule;
import java.util.List;
import java.util.Optional;

/** Makes a form of a typed check. Parts that say nothing are left unset, so that each check has one form. */
final class RuleWriter implements Assertion.Visitor<Rule.Builder> {
    private final FormValues values = new FormValues();
    private final MetricWriter metrics = new MetricWriter(values);

    private RuleWriter() {}

    /** Empty if the form would lose anything. */
    static Optional<Rule> write(Check check) {
        RuleWriter writer = new RuleWriter();
        Rule.Builder rule = check.assertion()
                .accept(writer)
                .setFilter(orEmpty(check.filter()))
                .setName(orEmpty(check.labels().name()))
                .setIdentity(orEmpty(check.labels().identity()));
        check.labels()
                .attributes()
                .forEach((name, value) -> rule.addAttributes(
                        Rule.Attribute.newBuilder().setName(name).setValue(value)));
        Sampling sampling = check.sampling();
        if (!sampling.equals(Sampling.DEFAULT)) {
            Rule.Samples.Builder samples = rule.getSamplesBuilder()
                    .addAllColumns(writer.values.names(sampling.columns()))
                    .setQuery(orEmpty(sampling.query()));
            Optional.ofNullable(sampling.limit()).ifPresent(samples::setLimit);
        }
        Rule form = rule.addAllBareNames(writer.values.bareNames()).build();
        return writer.values.isWhole() ? Optional.of(form) : Optional.empty();
    }

    @Override
    public Rule.Builder measure(Assertion.Measure measure) {
        return Rule.newBuilder()
                .setMeasure(Rule.Measure.newBuilder()
                        .setMetric(metrics.write(measure.metric()))
                        .setThreshold(Thresholds.write(measure.threshold())));
    }

    @Override
    public Rule.Builder freshness(Assertion.Freshness freshness) {
        Rule.Freshness.Builder form = Rule.Freshness.newBuilder()
                .setColumn(values.name(freshness.column()))
                .setVariable(freshness.variable().equals(Variables.NOW) ? "" : freshness.variable());
        Optional.ofNullable(freshness.warnAfter()).map(values::seconds).ifPresent(form::setWarnAfterSeconds);
        Optional.ofNullable(freshness.failAfter()).map(values::seconds).ifPresent(form::setFailAfterSeconds);
        return Rule.newBuilder().setFreshness(form);
    }

    @Override
    public Rule.Builder reference(Assertion.Reference reference) {
        Rule.Reference.Builder form = Rule.Reference.newBuilder()
                .addAllColumns(values.names(reference.columns()))
                .setMustNotExist(!reference.mustExist())
                .setOtherDb(values.database(reference.otherTable()))
                .setOtherTable(values.name(reference.otherTable().table()))
                .addAllOtherColumns(values.names(reference.otherColumns()));
        zones(reference.threshold()).ifPresent(form::setThreshold);
        return Rule.newBuilder().setReference(form);
    }

    @Override
    public Rule.Builder comparison(Assertion.Comparison comparison) {
        boolean renamed = !comparison.otherMetric().equals(comparison.metric());
        return Rule.newBuilder()
                .setComparison(Rule.Comparison.newBuilder()
                        .setMetric(metrics.write(comparison.metric()))
                        .setOtherSource(orEmpty(comparison.otherSource()))
                        .setOtherDb(values.database(comparison.other().table()))
                        .setOtherTable(values.name(comparison.other().table().table()))
                        .addAllOtherColumns(
                                renamed ? values.names(comparison.otherMetric().columns()) : List.of())
                        .setTolerance(comparison.tolerance().amount())
                        .setTolerancePercent(comparison.tolerance().percent()));
    }

    @Override
    public Rule.Builder schema(Assertion.Schema schema) {
        Rule.Schema.Builder form = Rule.Schema.newBuilder();
        schemaRules(schema.warn()).ifPresent(form::setWarn);
        schemaRules(schema.fail()).ifPresent(form::setFail);
        return Rule.newBuilder().setSchema(form);
    }

    @Override
    public Rule.Builder failedRows(Assertion.FailedRows failedRows) {
        Rule.FailedRows.Builder form = Rule.FailedRows.newBuilder().setCondition(failedRows.condition());
        zones(failedRows.threshold()).ifPresent(form::setThreshold);
        return Rule.newBuilder().setFailedRows(form);
    }

    @Override
    public Rule.Builder failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
        Rule.FailedRows.Builder form = Rule.FailedRows.newBuilder().setQuery(failedRows.query());
        zones(failedRows.threshold()).ifPresent(form::setThreshold);
        return Rule.newBuilder().setFailedRows(form);
    }

    @Override
    public Rule.Builder groupBy(Assertion.GroupBy groupBy) {
        Rule.GroupBy.Builder form = Rule.GroupBy.newBuilder()
                .setQuery(groupBy.query())
                .addAllFields(groupBy.fields())
                .setGroupLimit(
                        groupBy.groupLimit() == Assertion.GroupBy.DEFAULT_GROUP_LIMIT ? 0 : groupBy.groupLimit());
        for (Assertion.GroupBy.Inner inner : groupBy.checks()) {
            form.addChecksBuilder()
                    .setName(inner.name())
                    .setColumn(inner.column())
                    .setThreshold(Thresholds.write(inner.threshold()));
        }
        return Rule.newBuilder().setGroupBy(form);
    }

    @Override
    public Rule.Builder groupEvolution(Assertion.GroupEvolution evolution) {
        Rule.GroupEvolution.Builder form = Rule.GroupEvolution.newBuilder().setQuery(evolution.query());
        groupRules(evolution.warn()).ifPresent(form::setWarn);
        groupRules(evolution.fail()).ifPresent(form::setFail);
        return Rule.newBuilder().setGroupEvolution(form);
    }

    @Override
    public Rule.Builder funnel(Assertion.Funnel funnel) {
        Rule.Funnel.Builder form = Rule.Funnel.newBuilder();
        for (Assertion.Funnel.Stage stage : funnel.stages()) {
            Rule.Funnel.Stage.Builder filter = form.addStagesBuilder()
                    .setName(stage.name())
                    .setCondition(stage.condition())
                    .setPercent(stage.percent());
            Optional.ofNullable(stage.threshold()).map(Thresholds::write).ifPresent(filter::setThreshold);
        }
        return Rule.newBuilder().setFunnel(form);
    }

    private static Optional<Rule.Threshold> zones(Threshold threshold) {
        return threshold.equals(Threshold.zero()) ? Optional.empty() : Optional.of(Thresholds.write(threshold));
    }

    private static Optional<Rule.Schema.Rules> schemaRules(SchemaRules rules) {
        Rule.Schema.Rules.Builder form = Rule.Schema.Rules.newBuilder()
                .addAllRequiredColumns(rules.required())
                .addAllForbiddenColumns(rules.forbidden())
                .addAllOptionalColumns(rules.optional());
        rules.changes().forEach(change -> form.addChanges(Rule.Schema.Change.valueOf("COLUMN_" + change.name())));
        rules.types()
                .forEach((name, type) -> form.addColumnTypes(
                        Rule.Schema.Column.newBuilder().setName(name).setType(type)));
        rules.indexes()
                .forEach((name, index) -> form.addColumnPositions(
                        Rule.Schema.Position.newBuilder().setName(name).setIndex(index)));
        rules.exactly()
                .forEach((name, type) -> form.addExactColumns(
                        Rule.Schema.Column.newBuilder().setName(name).setType(type)));
        return rules.equals(SchemaRules.NONE) ? Optional.empty() : Optional.of(form.build());
    }

    private static Optional<Rule.GroupEvolution.Rules> groupRules(GroupRules rules) {
        return rules.equals(GroupRules.NONE)
                ? Optional.empty()
                : Optional.of(Rule.GroupEvolution.Rules.newBuilder()
                        .addAllRequiredGroups(rules.required())
                        .addAllForbiddenGroups(rules.forbidden())
                        .addAllChanges(rules.changes().stream()
                                .map(change -> Rule.GroupEvolution.Change.valueOf("GROUP_" + change.name()))
                                .toList())
                        .build());
    }
}
