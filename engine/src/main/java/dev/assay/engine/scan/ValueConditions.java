package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Format;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.dialect.ColumnKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** SQL that sorts a column's values into missing, invalid and valid. Cheap tests stand ahead of patterns. */
record ValueConditions(BoundTable table, Column column, ValueRules rules) {
    String missing() {
        List<String> tests = new ArrayList<>(List.of(value() + " IS NULL"));
        tests.addAll(tests(rules.missing()));
        return Sql.or(tests);
    }

    String invalid() {
        // Every test of NULL is NULL, so NULL needs no test of its own.
        String invalid = rules.hasValidity() ? Sql.and(notListedAsMissing(), Sql.not(meetsRules())) : Sql.NEVER;
        return rules.includeNull() ? Sql.or(List.of(value() + " IS NULL", invalid)) : invalid;
    }

    /** Holds for a valid value, and is empty if every value but NULL is one. */
    String valid() {
        return Sql.and(notListedAsMissing(), meetsRules());
    }

    /** The value as a number. That of a text is NULL unless the text has a numeric format. */
    String number() {
        if (column.kind() != ColumnKind.TEXT) {
            return table.dialect().summable(value(), column.type());
        }
        return "CASE WHEN %s THEN %s END"
                .formatted(
                        table.dialect().hasFormat(value(), numberFormat()),
                        table.dialect().numberIn(value(), numberFormat()));
    }

    boolean hasNumericFormat() {
        Format format = rules.valid().format();
        return format != null && format.numeric();
    }

    String value() {
        return table.sql(column);
    }

    String length() {
        return table.dialect().length(text());
    }

    private String text() {
        return table.text(column);
    }

    private Format numberFormat() {
        return hasNumericFormat() ? requireNonNull(rules.valid().format()) : Format.DECIMAL;
    }

    private String notListedAsMissing() {
        return rules.missing().isEmpty() ? "" : Sql.not(Sql.or(tests(rules.missing())));
    }

    private String meetsRules() {
        List<String> tests = new ArrayList<>();
        addLength(tests, " = ", rules.validLength());
        addLength(tests, " >= ", rules.validMinLength());
        addLength(tests, " <= ", rules.validMaxLength());
        tests.addAll(tests(rules.valid()));
        if (rules.validMin() != null || rules.validMax() != null) {
            addBounds(tests);
        }
        if (!rules.invalid().isEmpty()) {
            tests.add(Sql.not(Sql.or(tests(rules.invalid()))));
        }
        return Sql.and(tests);
    }

    private void addLength(List<String> tests, String operator, @Nullable Integer length) {
        if (length != null) {
            tests.add(length() + operator + length);
        }
    }

    private void addBounds(List<String> tests) {
        boolean text = column.kind() == ColumnKind.TEXT;
        if (!text && !column.kind().isNumeric()) {
            throw BrokenCheck.because("valid min and valid max need numbers, but the column %s is of type %s"
                    .formatted(column.name(), column.type()));
        }
        if (text && !hasNumericFormat()) {
            tests.add(table.dialect().hasFormat(value(), numberFormat()));
        }
        table.dialect().notNaN(value(), column.type()).ifPresent(tests::add);
        if (rules.validMin() != null) {
            tests.add(number() + " >= " + table.dialect().number(rules.validMin(), column.type()));
        }
        if (rules.validMax() != null) {
            tests.add(number() + " <= " + table.dialect().number(rules.validMax(), column.type()));
        }
    }

    private List<String> tests(ValueMatch match) {
        List<String> tests = new ArrayList<>();
        if (!match.values().isEmpty()) {
            tests.add(isAmong(match.values()));
        }
        if (match.format() != null) {
            tests.add(table.dialect().hasFormat(text(), match.format()));
        }
        if (match.regex() != null) {
            tests.add(matches(match.regex()));
        }
        return tests;
    }

    private String matches(String regex) {
        String matches = table.dialect().matches(text(), regex);
        return table.dialect()
                .surelyMatches(text(), column.type(), regex)
                .filter(shortcut -> column.bytewise())
                .map(shortcut -> Sql.or(List.of(shortcut, matches)))
                .orElse(matches);
    }

    // Each value is compared in the column's own type or as text. Left to itself, MySQL finds 'N/A' equal to 0.
    private String isAmong(List<Literal> values) {
        List<String> typed = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Literal literal : values) {
            typed(literal)
                    .ifPresentOrElse(typed::add, () -> texts.add(table.dialect().literal(literal.text())));
        }
        List<String> tests = new ArrayList<>();
        if (!typed.isEmpty()) {
            tests.add((column.kind().isNumeric() ? number() : value()) + " IN (" + String.join(", ", typed) + ")");
        }
        if (!texts.isEmpty()) {
            tests.add(text() + " IN (" + String.join(", ", texts) + ")");
        }
        return Sql.or(tests);
    }

    private Optional<String> typed(Literal literal) {
        Optional<String> quoted = Optional.of(table.dialect().typedLiteral(literal.text(), column.kind()));
        return switch (column.kind()) {
            case INTEGER, DECIMAL, FLOAT ->
                Numbers.decimal(literal instanceof Literal.Bool bool ? (bool.value() ? "1" : "0") : literal.text())
                        .map(number -> table.dialect().number(number, column.type()));
            case BOOLEAN -> quoted.filter(any -> literal.text().matches("(?i)true|false|t|f|0|1"));
            case DATE, TIMESTAMP, INSTANT ->
                quoted.filter(any -> literal.text().matches("(?!0000)\\d{4}-\\d\\d-\\d\\d.*"));
            case BINARY -> quoted;
            case TEXT, OTHER -> Optional.empty();
        };
    }
}
