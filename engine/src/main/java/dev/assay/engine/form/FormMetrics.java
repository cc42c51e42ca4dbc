package dev.assay.engine.form;

import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Format;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** Reads the metric of a form. */
record FormMetrics(FormFields fields) {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,100}(\\.\\d{0,100})?|\\.\\d{1,100})");

    Metric read(Rule.Metric form, String field) {
        String type = form.getType().name();
        boolean percent = type.endsWith("_PERCENT");
        return switch (form.getType()) {
            case ROW_COUNT -> new Metric.RowCount();
            case MISSING_COUNT, MISSING_PERCENT, INVALID_COUNT, INVALID_PERCENT, VALID_COUNT, VALID_PERCENT ->
                new Metric.ValueCount(
                        Metric.ValueCount.Kind.valueOf(type.substring(0, type.indexOf('_'))),
                        percent,
                        column(form, field),
                        rules(form, field));
            case DUPLICATE_COUNT, DUPLICATE_PERCENT ->
                new Metric.Duplicates(percent, fields.atLeastOneName(form.getColumnsList(), field + ".columns"));
            case MIN,
                    MAX,
                    AVG,
                    SUM,
                    MIN_LENGTH,
                    MAX_LENGTH,
                    AVG_LENGTH,
                    STDDEV,
                    STDDEV_SAMP,
                    STDDEV_POP,
                    VARIANCE,
                    VAR_SAMP,
                    VAR_POP ->
                new Metric.Aggregate(Metric.Aggregate.Kind.valueOf(type), column(form, field), rules(form, field));
            case PERCENTILE ->
                new Metric.Percentile(column(form, field), fraction(form, field + ".fraction"), rules(form, field));
            case LATE_COUNT, LATE_PERCENT, LATENESS_PERCENTILE -> lateness(form, field);
            case FRESHNESS ->
                new Metric.Age(
                        column(form, field), FormFields.clock(form.getVariable()), Instant.EPOCH, ZoneOffset.UTC);
            case EXPRESSION ->
                new Metric.Expression(
                        fields.text(form.getName(), field + ".name"), fields.text(form.getSql(), field + ".sql"));
            case QUERY ->
                new Metric.Query(
                        fields.text(form.getName(), field + ".name"), fields.text(form.getSql(), field + ".sql"));
            case TYPE_UNSPECIFIED, UNRECOGNIZED -> {
                fields.require(false, field + ".type");
                yield new Metric.RowCount();
            }
        };
    }

    private Metric lateness(Rule.Metric form, String field) {
        if (form.getColumnsCount() > 2) {
            fields.refuse(field + ".columns", "This metric takes an event time and an arrival time");
        }
        Metric.Lateness.Kind kind = Metric.Lateness.Kind.valueOf(form.getType().name());
        return new Metric.Lateness(
                kind,
                fields.name(form.getColumnsCount() > 0 ? form.getColumns(0) : "", field + ".columns"),
                fields.name(form.getColumnsCount() > 1 ? form.getColumns(1) : "", field + ".columns"),
                kind == Metric.Lateness.Kind.LATENESS_PERCENTILE ? fraction(form, field + ".fraction") : null,
                form.hasAllowedLatenessSeconds()
                        ? Duration.ofSeconds(Integer.toUnsignedLong(form.getAllowedLatenessSeconds()))
                        : null);
    }

    private Identifier column(Rule.Metric form, String field) {
        if (form.getColumnsCount() > 1) {
            fields.refuse(field + ".columns", "This metric takes one column");
        }
        return fields.atLeastOneName(form.getColumnsList(), field + ".columns").get(0);
    }

    private BigDecimal fraction(Rule.Metric form, String field) {
        if (form.getFraction() < 0 || form.getFraction() > 1) {
            fields.refuse(field, "A percentile is a fraction from 0 to 1, such as 0.95");
        }
        return decimal(form.hasFraction(), form.getFraction(), field);
    }

    private BigDecimal decimal(boolean present, double value, String field) {
        return new BigDecimal(Condition.number(fields.number(present, value, field)));
    }

    private ValueRules rules(Rule.Metric metric, String parent) {
        Rule.ValueRules form = metric.getRules();
        String field = parent + ".rules.";
        return new ValueRules(
                match(form.getMissing(), field + "missing"),
                match(form.getValid(), field + "valid"),
                match(form.getInvalid(), field + "invalid"),
                form.hasValidMin() ? decimal(true, form.getValidMin(), field + "valid_min") : null,
                form.hasValidMax() ? decimal(true, form.getValidMax(), field + "valid_max") : null,
                form.hasValidLength() ? fields.count(form.getValidLength(), field + "valid_length") : null,
                form.hasValidMinLength() ? fields.count(form.getValidMinLength(), field + "valid_min_length") : null,
                form.hasValidMaxLength() ? fields.count(form.getValidMaxLength(), field + "valid_max_length") : null,
                form.getIncludeNull());
    }

    private ValueMatch match(Rule.Match form, String field) {
        Format format = null;
        if (form.getFormat() == Rule.Match.Format.UNRECOGNIZED) {
            fields.refuse(field + ".format", "This format is unknown");
        } else if (form.getFormat() != Rule.Match.Format.FORMAT_UNSPECIFIED) {
            format = Format.valueOf(form.getFormat().name());
        }
        return new ValueMatch(
                form.getValuesList().stream()
                        .map(value -> literal(value, field + ".values"))
                        .toList(),
                format,
                form.getRegex().isEmpty() ? null : form.getRegex());
    }

    private Literal literal(Rule.Value form, String field) {
        return switch (form.getKindCase()) {
            case TEXT, KIND_NOT_SET -> new Literal.Text(form.getText());
            case BOOLEAN -> new Literal.Bool(form.getBoolean());
            case NUMBER -> {
                String number = form.getNumber().strip();
                if (DECIMAL.matcher(number).matches()) {
                    yield new Literal.Numeric(new BigDecimal(number));
                }
                fields.refuse(field, Hints.quote(number) + " is not a number");
                yield new Literal.Text(number);
            }
        };
    }
}
