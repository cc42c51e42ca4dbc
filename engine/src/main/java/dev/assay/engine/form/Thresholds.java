package dev.assay.engine.form;

import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Threshold;
import dev.assay.v1.Rule;
import java.util.Optional;

/** Converts thresholds in both directions. */
final class Thresholds {
    private Thresholds() {}

    static Rule.Threshold write(Threshold threshold) {
        if (threshold instanceof Threshold.Change change) {
            return write(change.limits()).toBuilder()
                    .setChange(HistoryForms.write(change))
                    .build();
        }
        Rule.Threshold.Builder form = Rule.Threshold.newBuilder();
        if (threshold instanceof Threshold.Anomaly anomaly) {
            return form.setAnomaly(HistoryForms.write(anomaly)).build();
        }
        if (threshold instanceof Threshold.PassWhen pass) {
            return form.setPass(write(pass.condition())).build();
        }
        Optional.ofNullable(threshold.warn()).map(Thresholds::write).ifPresent(form::setWarn);
        Optional.ofNullable(threshold.fail()).map(Thresholds::write).ifPresent(form::setFail);
        return form.build();
    }

    static Threshold read(Rule.Threshold form, String field, FormFields fields) {
        return switch (form.getHistoryCase()) {
            case CHANGE -> HistoryForms.read(form.getChange(), limits(form, field, fields), field + ".change", fields);
            case ANOMALY -> HistoryForms.read(form.getAnomaly(), field + ".anomaly", fields);
            case HISTORY_NOT_SET -> limits(form, field, fields);
        };
    }

    private static Threshold limits(Rule.Threshold form, String field, FormFields fields) {
        boolean zones = form.hasWarn() || form.hasFail();
        fields.require(zones || form.hasPass(), field);
        if (zones && form.hasPass()) {
            fields.refuse(field, "Give either 'pass', or 'warn' and 'fail'");
        }
        return form.hasPass()
                ? new Threshold.PassWhen(read(form.getPass(), field + ".pass", fields))
                : zones(form, field, fields);
    }

    /** The threshold of a count of bad rows, which has zones or nothing. */
    static Threshold readOrZero(Rule.Threshold form, String field, FormFields fields) {
        return readZones(form, field, fields).orElse(Threshold.zero());
    }

    static Optional<Threshold> readZones(Rule.Threshold form, String field, FormFields fields) {
        if (form.hasChange() || form.hasAnomaly()) {
            fields.refuse(field, "This kind of check cannot compare with its past");
        }
        if (form.hasPass()) {
            fields.refuse(field + ".pass", "This kind of check takes only 'warn' and 'fail'");
        }
        return form.hasWarn() || form.hasFail() ? Optional.of(zones(form, field, fields)) : Optional.empty();
    }

    private static Threshold zones(Rule.Threshold form, String field, FormFields fields) {
        return new Threshold.Zones(
                form.hasWarn() ? read(form.getWarn(), field + ".warn", fields) : null,
                form.hasFail() ? read(form.getFail(), field + ".fail", fields) : null);
    }

    private static Rule.Condition write(Condition condition) {
        Rule.Condition.Builder form = Rule.Condition.newBuilder();
        if (condition instanceof Condition.Between range) {
            return form.setOperator(
                            range.negated() ? Rule.Condition.Operator.NOT_BETWEEN : Rule.Condition.Operator.BETWEEN)
                    .setValue(range.lower())
                    .setLowerOpen(range.lowerOpen())
                    .setUpper(range.upper())
                    .setUpperOpen(range.upperOpen())
                    .build();
        }
        Condition.Compare compare = (Condition.Compare) condition;
        return form.setOperator(
                        Rule.Condition.Operator.valueOf(compare.operator().name()))
                .setValue(compare.bound())
                .build();
    }

    private static Condition read(Rule.Condition form, String field, FormFields fields) {
        double value = fields.number(form.hasValue(), form.getValue(), field + ".value");
        return switch (form.getOperator()) {
            case LESS, LESS_OR_EQUAL, EQUAL, NOT_EQUAL, GREATER_OR_EQUAL, GREATER ->
                new Condition.Compare(
                        Condition.Operator.valueOf(form.getOperator().name()), value);
            case BETWEEN, NOT_BETWEEN -> {
                double upper = fields.number(form.hasUpper(), form.getUpper(), field + ".upper");
                if (form.hasUpper() && upper < value) {
                    fields.refuse(field + ".upper", "The upper end of this range is below the lower end");
                }
                boolean negated = form.getOperator() == Rule.Condition.Operator.NOT_BETWEEN;
                yield new Condition.Between(value, form.getLowerOpen(), upper, form.getUpperOpen(), negated);
            }
            case OPERATOR_UNSPECIFIED, UNRECOGNIZED -> {
                fields.require(false, field + ".operator");
                yield new Condition.Compare(Condition.Operator.EQUAL, value);
            }
        };
    }
}
