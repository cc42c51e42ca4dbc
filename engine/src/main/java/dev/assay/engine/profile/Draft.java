package dev.assay.engine.profile;

import dev.assay.engine.form.RuleForm;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.v1.Dimension;
import dev.assay.v1.Rule;
import dev.assay.v1.Suggestion;
import java.util.Map;
import java.util.Optional;

/** A suggestion before it is written as SodaCL. {@code arguments} are the figures in {@code reason}, but for the rows. */
record Draft(Suggestion.Kind kind, String column, Rule rule, String reason, Map<String, String> arguments) {
    static Rule measure(Rule.Metric.Builder metric, Rule.Condition.Operator operator, double value) {
        Rule.Builder rule = Rule.newBuilder();
        rule.getMeasureBuilder()
                .setMetric(metric)
                .getThresholdBuilder()
                .getPassBuilder()
                .setOperator(operator)
                .setValue(value);
        return rule.build();
    }

    /** Empty if SodaCL cannot say it, as for a name or a value that would read as a variable. */
    Optional<Suggestion> print(long sampledRows) {
        RuleForm.Printed printed = RuleForm.toText(rule);
        if (!printed.problems().isEmpty() || printed.checkYml().contains("${")) {
            return Optional.empty();
        }
        return Optional.of(Suggestion.newBuilder()
                .setKind(kind)
                .setColumn(column)
                .setCheckYml(printed.checkYml())
                .setReason(reason)
                .putAllArguments(arguments)
                .putArguments("rows", Long.toString(sampledRows))
                .setDimension(Dimension.valueOf(
                        StoredCheck.inspect(printed.checkYml()).dimension().name()))
                .build());
    }
}
