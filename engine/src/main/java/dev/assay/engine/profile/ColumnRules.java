package dev.assay.engine.profile;

import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Format;
import dev.assay.v1.Column;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.Profile;
import dev.assay.v1.Rule;
import dev.assay.v1.Rule.Condition.Operator;
import dev.assay.v1.Suggestion.Kind;
import dev.assay.v1.ValueCount;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules that one column's profile suggests. Each needs evidence that the next rows will keep it too. */
record ColumnRules(Profile profile, ColumnProfile column, String table) {
    private static final int MIN_VALUES = 30;
    // While some value has been seen only once or twice, others have probably not been seen at all.
    private static final int MIN_SIGHTINGS = 5;
    private static final double RARE_PERCENT = 0.1;
    private static final double COMMON_SHARE = 0.05;
    // Dates, batch numbers and versions come a few at a time, but there is always another.
    private static final Pattern OPEN_ENDED =
            Pattern.compile("[0-9]{4}|[0-9][.][0-9]|\\p{Cntrl}|" + Values.ELLIPSIS + "$");

    Stream<Draft> drafts() {
        if (values() < MIN_VALUES) {
            return Stream.of();
        }
        Optional<Draft> validity = allowedValues().or(this::format).or(this::range);
        return Stream.of(neverNull(), unique(), validity).flatMap(Optional::stream);
    }

    private Optional<Draft> neverNull() {
        if (column.getNullCount() > 0) {
            return Optional.empty();
        }
        Rule.Metric.Builder metric = metric(Rule.Metric.Type.MISSING_COUNT);
        boolean neverEmpty = is(Column.Kind.TEXT) && column.getEmptyCount() == 0;
        if (neverEmpty) {
            metric.getRulesBuilder().getMissingBuilder().addValuesBuilder().setText("");
        }
        String reason = "None of the " + rows() + (neverEmpty ? " is null or empty" : " is null");
        return draft(Kind.NEVER_NULL, Draft.measure(metric, Operator.EQUAL, 0), reason, Map.of());
    }

    private Optional<Draft> unique() {
        boolean first = profile.getColumns(0).equals(column);
        boolean identifies = column.getIsKey()
                || (name().isIdentifier() && (first || !name().pointsOutside(table)))
                || column.getFormat().equals(Format.EMAIL.text());
        if (column.getDistinctCount() < values() || !identifies) {
            return Optional.empty();
        }
        Rule rule = Draft.measure(metric(Rule.Metric.Type.DUPLICATE_COUNT), Operator.EQUAL, 0);
        return draft(Kind.UNIQUE, rule, "It looks like an identifier, and no value repeats in the " + rows(), Map.of());
    }

    private Optional<Draft> allowedValues() {
        List<ValueCount> seen = column.getTopValuesList();
        List<String> texts = seen.stream().map(ValueCount::getValue).sorted().toList();
        boolean categories = is(Column.Kind.TEXT)
                ? !name().isCounter() && !name().pointsOutside("")
                : is(Column.Kind.NUMBER) && (name().isCategory() || texts.equals(List.of("0", "1")));
        if (!categories
                || seen.size() != column.getDistinctCount()
                || seen.stream().anyMatch(value -> value.getCount() < MIN_SIGHTINGS)
                || texts.stream().anyMatch(text -> OPEN_ENDED.matcher(text).find())) {
            return Optional.empty();
        }
        Rule.ValueRules.Builder rules = Rule.ValueRules.newBuilder();
        for (String text : texts) {
            Rule.Value.Builder value = Rule.Value.newBuilder();
            rules.getValidBuilder().addValues(is(Column.Kind.TEXT) ? value.setText(text) : value.setNumber(text));
        }
        String reason = "The %s hold only %s, each many times"
                .formatted(rows(), texts.size() == 1 ? "this value" : "these " + texts.size() + " values");
        return draft(Kind.ALLOWED_VALUES, valid(rules), reason, Map.of("count", Integer.toString(texts.size())));
    }

    private Optional<Draft> format() {
        return Format.named(column.getFormat()).flatMap(format -> {
            Rule.Metric.Builder metric = metric(Rule.Metric.Type.INVALID_COUNT);
            metric.getRulesBuilder().getValidBuilder().setFormat(Rule.Match.Format.valueOf(format.name()));
            String reason = "Every value in the %s has the format '%s'".formatted(rows(), format.text());
            return draft(
                    Kind.FORMAT, Draft.measure(metric, Operator.EQUAL, 0), reason, Map.of("format", format.text()));
        });
    }

    private Optional<Draft> range() {
        if (!column.hasMean() || column.getIsKey() || name().isIdentifier() || name().isCounter() || isSequence()) {
            return Optional.empty();
        }
        double min = number(column.getMin());
        double max = number(column.getMax());
        if (!(min < max) || Math.max(-min, max) > Long.MAX_VALUE) {
            return Optional.empty();
        }
        Range range = Range.around(min, max, column.getMean());
        double lower = startsAtOne() ? 1 : range.lower().doubleValue();
        double upper = range.upper().doubleValue();
        String reason = "Values in the %s lie from %s to %s; the bounds leave room for new ones"
                .formatted(rows(), Condition.number(min), Condition.number(max));
        return draft(
                Kind.RANGE,
                valid(Rule.ValueRules.newBuilder().setValidMin(lower).setValidMax(upper)),
                reason,
                Map.of("min", Condition.number(min), "max", Condition.number(max)));
    }

    /** Whole numbers that never repeat and leave few gaps are being counted up, whatever their name. */
    private boolean isSequence() {
        return column.getDistinctCount() == values()
                && !column.getMax().contains(".")
                && number(column.getMax()) - number(column.getMin()) < 2.0 * profile.getRowCount();
    }

    /** As a quantity does: where 1 is common, 0 is absent by design and not by chance. */
    private boolean startsAtOne() {
        return column.getMin().equals("1")
                && column.getTopValuesList().stream()
                        .anyMatch(value -> value.getValue().equals("1") && value.getCount() >= COMMON_SHARE * values());
    }

    /** Rows outside the sample may hold rare values that are sound, so then a trace of them is let through. */
    private Rule valid(Rule.ValueRules.Builder rules) {
        return profile.getSampling() == Profile.Sampling.WHOLE_TABLE
                ? Draft.measure(metric(Rule.Metric.Type.INVALID_COUNT).setRules(rules), Operator.EQUAL, 0)
                : Draft.measure(metric(Rule.Metric.Type.INVALID_PERCENT).setRules(rules), Operator.LESS, RARE_PERCENT);
    }

    private Optional<Draft> draft(Kind kind, Rule rule, String reason, Map<String, String> arguments) {
        return Optional.of(new Draft(kind, column.getColumn().getName(), rule, reason, arguments));
    }

    private Rule.Metric.Builder metric(Rule.Metric.Type type) {
        return Rule.Metric.newBuilder()
                .setType(type)
                .addColumns(column.getColumn().getName());
    }

    private String rows() {
        return profile.getSampledRowCount()
                + (profile.getSampling() == Profile.Sampling.WHOLE_TABLE ? " rows" : " sampled rows");
    }

    private long values() {
        return profile.getSampledRowCount() - column.getNullCount();
    }

    private boolean is(Column.Kind kind) {
        return column.getColumn().getKind() == kind;
    }

    private ColumnName name() {
        return ColumnName.of(column.getColumn().getName());
    }

    private static double number(String text) {
        return Values.number(text).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }
}
