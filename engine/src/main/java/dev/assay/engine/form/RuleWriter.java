package dev.assay.engine.form;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.TableName;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import dev.assay.v1.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes a form of a typed check. Parts that say nothing are left unset, so that each check has one form. */
final class RuleWriter implements Assertion.Visitor<Rule.Builder> {
    private static final long MAX_SECONDS = Integer.toUnsignedLong(-1);

    private final Set<String> bareNames = new TreeSet<>();
    private final Set<String> quotedNames = new HashSet<>();
    private boolean lossy;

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
                    .addAllColumns(writer.names(sampling.columns()))
                    .setQuery(orEmpty(sampling.query()));
            Optional.ofNullable(sampling.limit()).ifPresent(samples::setLimit);
        }
        Rule form = rule.addAllBareNames(writer.bareNames).build();
        boolean whole = !writer.lossy && Collections.disjoint(writer.bareNames, writer.quotedNames);
        return whole ? Optional.of(form) : Optional.empty();
    }

    @Override
    public Rule.Builder measure(Assertion.Measure measure) {
        return Rule.newBuilder()
                .setMeasure(Rule.Measure.newBuilder()
                        .setMetric(metric(measure.metric()))
                        .setThreshold(Thresholds.write(measure.threshold())));
    }

    @Override
    public Rule.Builder freshness(Assertion.Freshness freshness) {
        Rule.Freshness.Builder form = Rule.Freshness.newBuilder()
                .setColumn(name(freshness.column()))
                .setVariable(freshness.variable().equals("NOW") ? "" : freshness.variable());
        Optional.ofNullable(freshness.warnAfter()).map(this::seconds).ifPresent(form::setWarnAfterSeconds);
        Optional.ofNullable(freshness.failAfter()).map(this::seconds).ifPresent(form::setFailAfterSeconds);
        return Rule.newBuilder().setFreshness(form);
    }

    @Override
    public Rule.Builder reference(Assertion.Reference reference) {
        Rule.Reference.Builder form = Rule.Reference.newBuilder()
                .addAllColumns(names(reference.columns()))
                .setMustNotExist(!reference.mustExist())
                .setOtherDb(database(reference.otherTable()))
                .setOtherTable(name(reference.otherTable().table()))
                .addAllOtherColumns(names(reference.otherColumns()));
        zones(reference.threshold()).ifPresent(form::setThreshold);
        return Rule.newBuilder().setReference(form);
    }

    @Override
    public Rule.Builder comparison(Assertion.Comparison comparison) {
        boolean renamed = !comparison.otherMetric().equals(comparison.metric());
        return Rule.newBuilder()
                .setComparison(Rule.Comparison.newBuilder()
                        .setMetric(metric(comparison.metric()))
                        .setOtherSource(orEmpty(comparison.otherSource()))
                        .setOtherDb(database(comparison.other().table()))
                        .setOtherTable(name(comparison.other().table().table()))
                        .addAllOtherColumns(
                                renamed ? names(comparison.otherMetric().columns()) : List.of())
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

    private Rule.Metric.Builder metric(Metric metric) {
        Rule.Metric.Builder form = Rule.Metric.newBuilder().addAllColumns(names(metric.columns()));
        if (metric instanceof Metric.Expression expression) {
            return form.setType(Rule.Metric.Type.EXPRESSION)
                    .setName(metric.name())
                    .setSql(expression.sql());
        }
        if (metric instanceof Metric.Query query) {
            return form.setType(Rule.Metric.Type.QUERY).setName(metric.name()).setSql(query.sql());
        }
        if (metric instanceof Metric.Percentile percentile) {
            form.setFraction(number(percentile.fraction()));
        }
        if (metric instanceof Metric.Lateness lateness) {
            Optional.ofNullable(lateness.fraction()).map(this::number).ifPresent(form::setFraction);
            Optional.ofNullable(lateness.allowed()).map(this::seconds).ifPresent(form::setAllowedLatenessSeconds);
        }
        if (metric instanceof Metric.Age age && !age.variable().equals("NOW")) {
            form.setVariable(age.variable());
        }
        if (metric instanceof Metric.OfColumn ofColumn && !ofColumn.rules().equals(ValueRules.NONE)) {
            form.setRules(rules(ofColumn.rules()));
        }
        return form.setType(Rule.Metric.Type.valueOf(metric.name().toUpperCase(Locale.ROOT)));
    }

    private Rule.ValueRules.Builder rules(ValueRules rules) {
        Rule.ValueRules.Builder form = Rule.ValueRules.newBuilder().setIncludeNull(rules.includeNull());
        match(rules.missing()).ifPresent(form::setMissing);
        match(rules.valid()).ifPresent(form::setValid);
        match(rules.invalid()).ifPresent(form::setInvalid);
        Optional.ofNullable(rules.validMin()).map(this::number).ifPresent(form::setValidMin);
        Optional.ofNullable(rules.validMax()).map(this::number).ifPresent(form::setValidMax);
        Optional.ofNullable(rules.validLength()).ifPresent(form::setValidLength);
        Optional.ofNullable(rules.validMinLength()).ifPresent(form::setValidMinLength);
        Optional.ofNullable(rules.validMaxLength()).ifPresent(form::setValidMaxLength);
        return form;
    }

    private Optional<Rule.Match> match(ValueMatch match) {
        lossy |= "".equals(match.regex());
        Rule.Match.Builder form = Rule.Match.newBuilder().setRegex(orEmpty(match.regex()));
        Optional.ofNullable(match.format())
                .map(format -> Rule.Match.Format.valueOf(format.name()))
                .ifPresent(form::setFormat);
        for (Literal literal : match.values()) {
            if (literal instanceof Literal.Bool bool) {
                form.addValuesBuilder().setBoolean(bool.value());
            } else if (literal instanceof Literal.Numeric) {
                form.addValuesBuilder().setNumber(literal.text());
            } else {
                form.addValuesBuilder().setText(literal.text());
            }
        }
        return match.isEmpty() ? Optional.empty() : Optional.of(form.build());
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

    private String database(TableName table) {
        lossy |= table.qualifiers().size() > 1;
        return table.qualifiers().isEmpty() ? "" : name(table.qualifiers().get(0));
    }

    private List<String> names(List<Identifier> identifiers) {
        return identifiers.stream().map(this::name).toList();
    }

    private String name(Identifier identifier) {
        if (!FormFields.PLAIN_NAME.matcher(identifier.name()).matches()) {
            (identifier.quoted() ? quotedNames : bareNames).add(identifier.name());
        }
        return identifier.name();
    }

    private double number(BigDecimal number) {
        lossy |= BigDecimal.valueOf(number.doubleValue()).compareTo(number) != 0;
        return number.doubleValue();
    }

    private int seconds(Duration age) {
        lossy |= age.toSeconds() > MAX_SECONDS;
        return (int) age.toSeconds();
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
