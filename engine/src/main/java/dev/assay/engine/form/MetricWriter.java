package dev.assay.engine.form;

import dev.assay.engine.check.Literal;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.sodacl.Variables;
import dev.assay.v1.Rule;
import java.util.Locale;
import java.util.Optional;

/** Makes the part of a form that says what is measured. */
record MetricWriter(FormValues values) {
    Rule.Metric.Builder write(Metric metric) {
        Rule.Metric.Builder form = Rule.Metric.newBuilder().addAllColumns(values.names(metric.columns()));
        if (metric instanceof Metric.Expression expression) {
            return form.setType(Rule.Metric.Type.EXPRESSION)
                    .setName(metric.name())
                    .setSql(expression.sql());
        }
        if (metric instanceof Metric.Query query) {
            return form.setType(Rule.Metric.Type.QUERY).setName(metric.name()).setSql(query.sql());
        }
        if (metric instanceof Metric.Percentile percentile) {
            form.setFraction(values.number(percentile.fraction()));
        }
        if (metric instanceof Metric.Lateness lateness) {
            Optional.ofNullable(lateness.fraction()).map(values::number).ifPresent(form::setFraction);
            Optional.ofNullable(lateness.allowed()).map(values::seconds).ifPresent(form::setAllowedLatenessSeconds);
        }
        if (metric instanceof Metric.Age age && !age.variable().equals(Variables.NOW)) {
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
        Optional.ofNullable(rules.validMin()).map(values::number).ifPresent(form::setValidMin);
        Optional.ofNullable(rules.validMax()).map(values::number).ifPresent(form::setValidMax);
        Optional.ofNullable(rules.validLength()).ifPresent(form::setValidLength);
        Optional.ofNullable(rules.validMinLength()).ifPresent(form::setValidMinLength);
        Optional.ofNullable(rules.validMaxLength()).ifPresent(form::setValidMaxLength);
        return form;
    }

    private Optional<Rule.Match> match(ValueMatch match) {
        Rule.Match.Builder form = Rule.Match.newBuilder().setRegex(values.regex(match.regex()));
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
}
