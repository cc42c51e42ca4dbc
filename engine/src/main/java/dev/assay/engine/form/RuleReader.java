package dev.assay.engine.form;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Tolerance;
import dev.assay.v1.Rule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a typed check of a form, as far as the form is filled in. */
record RuleReader(FormFields fields) {
    Optional<Check> read(Rule rule) {
        return Optional.ofNullable(assertion(rule))
                .map(assertion -> new Check(
                        null,
                        assertion,
                        FormFields.optional(rule.getFilter()),
                        sampling(rule.getSamples()),
                        new Check.Labels(
                                FormFields.optional(rule.getName()),
                                FormFields.optional(rule.getIdentity()),
                                fields.byName(
                                        rule.getAttributesList(),
                                        Rule.Attribute::getName,
                                        Rule.Attribute::getValue,
                                        "attributes")),
                        Check.Origin.NONE));
    }

    private Sampling sampling(Rule.Samples form) {
        return new Sampling(
                form.hasLimit() ? fields.count(form.getLimit(), "samples.limit") : null,
                fields.names(form.getColumnsList(), "samples.columns"),
                FormFields.optional(form.getQuery()));
    }

    private @Nullable Assertion assertion(Rule rule) {
        return switch (rule.getKindCase()) {
            case MEASURE -> measure(rule.getMeasure());
            case FUNNEL -> funnel(rule.getFunnel());
            case FRESHNESS -> freshness(rule.getFreshness());
            case REFERENCE -> reference(rule.getReference());
            case COMPARISON -> comparison(rule.getComparison());
            case SCHEMA ->
                new Assertion.Schema(
                        schema(rule.getSchema().getWarn(), "schema.warn"),
                        schema(rule.getSchema().getFail(), "schema.fail"));
            case FAILED_ROWS -> failedRows(rule.getFailedRows());
            case GROUP_BY -> groupBy(rule.getGroupBy());
            case GROUP_EVOLUTION ->
                new Assertion.GroupEvolution(
                        fields.text(rule.getGroupEvolution().getQuery(), "group_evolution.query"),
                        groups(rule.getGroupEvolution().getWarn()),
                        groups(rule.getGroupEvolution().getFail()));
            case KIND_NOT_SET -> {
                fields.require(false, "kind");
                yield null;
            }
        };
    }

    private Assertion measure(Rule.Measure form) {
        Metric metric = new FormMetrics(fields).read(form.getMetric(), "measure.metric");
        Threshold threshold = Thresholds.read(form.getThreshold(), "measure.threshold", fields);
        if (metric instanceof Metric.Age && !threshold.needsHistory()) {
            fields.refuse("measure.metric.type", "For a fixed limit on the age, use a freshness check");
        }
        boolean wholeSeconds = Stream.concat(Stream.ofNullable(threshold.warn()), Stream.ofNullable(threshold.fail()))
                .flatMap(condition -> condition.bounds().stream())
                .allMatch(millis -> millis % 1000 == 0);
        if (threshold.isDurationFor(metric) && !wholeSeconds) {
            fields.refuse("measure.threshold", "A length of time must be whole seconds");
        }
        return new Assertion.Measure(metric, threshold);
    }

    private Assertion funnel(Rule.Funnel form) {
        fields.require(form.getStagesCount() > 0, "funnel.stages");
        List<Assertion.Funnel.Stage> stages = new ArrayList<>();
        for (Rule.Funnel.Stage stage : form.getStagesList()) {
            String field = "funnel.stages[" + stages.size() + "]";
            Optional<Threshold> threshold = Thresholds.readZones(stage.getThreshold(), field + ".threshold", fields);
            stages.add(new Assertion.Funnel.Stage(
                    fields.text(stage.getName(), field + ".name"),
                    fields.text(stage.getCondition(), field + ".condition"),
                    threshold.orElse(null),
                    stage.getPercent() && threshold.isPresent()));
        }
        return new Assertion.Funnel(stages);
    }

    private Assertion freshness(Rule.Freshness form) {
        fields.require(form.hasWarnAfterSeconds() || form.hasFailAfterSeconds(), "freshness.fail_after_seconds");
        return new Assertion.Freshness(
                fields.name(form.getColumn(), "freshness.column"),
                FormFields.clock(form.getVariable()),
                Instant.EPOCH,
                ZoneOffset.UTC,
                form.hasWarnAfterSeconds()
                        ? Duration.ofSeconds(Integer.toUnsignedLong(form.getWarnAfterSeconds()))
                        : null,
                form.hasFailAfterSeconds()
                        ? Duration.ofSeconds(Integer.toUnsignedLong(form.getFailAfterSeconds()))
                        : null);
    }

    private Assertion reference(Rule.Reference form) {
        if (form.getOtherColumnsCount() > 0 && form.getOtherColumnsCount() != form.getColumnsCount()) {
            fields.refuse("reference.other_columns", "Give as many columns as on this table");
        }
        return new Assertion.Reference(
                fields.atLeastOneName(form.getColumnsList(), "reference.columns"),
                !form.getMustNotExist(),
                fields.otherTable(form.getOtherDb(), form.getOtherTable(), "reference"),
                fields.atLeastOneName(form.getOtherColumnsList(), "reference.other_columns"),
                Thresholds.readOrZero(form.getThreshold(), "reference.threshold", fields));
    }

    private Assertion comparison(Rule.Comparison form) {
        Metric metric = new FormMetrics(fields).read(form.getMetric(), "comparison.metric");
        List<Identifier> otherColumns = fields.names(form.getOtherColumnsList(), "comparison.other_columns");
        boolean renamed = otherColumns.size() == metric.columns().size();
        if (!renamed && !otherColumns.isEmpty()) {
            fields.refuse("comparison.other_columns", "Give as many columns as the metric has, or none");
        }
        if (form.getTolerance() < 0) {
            fields.refuse("comparison.tolerance", "This cannot be negative");
        }
        return new Assertion.Comparison(
                metric,
                renamed ? metric.over(otherColumns) : metric,
                Dataset.of(fields.otherTable(form.getOtherDb(), form.getOtherTable(), "comparison")),
                FormFields.optional(form.getOtherSource()),
                new Tolerance(
                        fields.number(true, form.getTolerance(), "comparison.tolerance"), form.getTolerancePercent()));
    }

    private SchemaRules schema(Rule.Schema.Rules form, String field) {
        return new SchemaRules(
                form.getRequiredColumnsList(),
                form.getForbiddenColumnsList(),
                fields.byName(
                        form.getColumnTypesList(),
                        Rule.Schema.Column::getName,
                        column -> fields.text(column.getType(), field + ".column_types"),
                        field + ".column_types"),
                fields.byName(
                        form.getColumnPositionsList(),
                        Rule.Schema.Position::getName,
                        position -> fields.count(position.getIndex(), field + ".column_positions"),
                        field + ".column_positions"),
                fields.byName(
                        form.getExactColumnsList(),
                        Rule.Schema.Column::getName,
                        Rule.Schema.Column::getType,
                        field + ".exact_columns"),
                form.getOptionalColumnsList(),
                HistoryForms.differences(form.getChangesList()));
    }

    private Assertion failedRows(Rule.FailedRows form) {
        Threshold threshold = Thresholds.readOrZero(form.getThreshold(), "failed_rows.threshold", fields);
        return form.hasQuery()
                ? new Assertion.FailedRowsQuery(fields.text(form.getQuery(), "failed_rows.query"), threshold)
                : new Assertion.FailedRows(fields.text(form.getCondition(), "failed_rows.condition"), threshold);
    }

    private Assertion groupBy(Rule.GroupBy form) {
        fields.require(form.getFieldsCount() > 0, "group_by.fields");
        fields.require(form.getChecksCount() > 0, "group_by.checks");
        List<Assertion.GroupBy.Inner> checks = new ArrayList<>();
        for (Rule.GroupBy.Inner inner : form.getChecksList()) {
            String field = "group_by.checks[" + checks.size() + "]";
            checks.add(new Assertion.GroupBy.Inner(
                    fields.text(inner.getName(), field + ".name"),
                    fields.text(inner.getColumn(), field + ".column"),
                    Thresholds.read(inner.getThreshold(), field + ".threshold", fields)));
        }
        int limit = form.getGroupLimit() == 0 ? Assertion.GroupBy.DEFAULT_GROUP_LIMIT : form.getGroupLimit();
        return new Assertion.GroupBy(
                fields.text(form.getQuery(), "group_by.query"), form.getFieldsList(), limit, checks);
    }

    private static GroupRules groups(Rule.GroupEvolution.Rules form) {
        return new GroupRules(
                form.getRequiredGroupsList(),
                form.getForbiddenGroupsList(),
                HistoryForms.differences(form.getChangesList()));
    }
}
