package dev.assay.master.template;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.guard.RefusedSqlException;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.guard.SqlSyntax;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.master.template.TemplateText.Place;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes values into the blanks of one scalar, so that they stay data. A blank where that cannot be is refused. */
final class Filler {
    private static final Pattern QUOTED_BLANK = Pattern.compile("(['\"`])(" + TemplateText.BLANK.pattern() + ")\\1");

    private final Map<String, Value> values;
    private final SqlSyntax syntax;
    private long written;

    Filler(Map<String, Value> values, SqlSyntax syntax) {
        this.values = values;
        this.syntax = syntax;
    }

    Scalar fill(Scalar scalar, Place place) {
        return switch (place) {
            case LINE -> scalar.withText(replace(scalar, unquoted(scalar), value -> inLine(scalar, value)));
            case SQL -> Scalar.string(replace(scalar, standingAlone(scalar, unquoted(scalar)), Value::sql));
            case VALUE -> inValue(scalar);
            case VARIABLE ->
                throw scalar.error("A variable cannot hold a blank. Put the blank where the variable is used");
        };
    }

    private Scalar inValue(Scalar scalar) {
        String text = replace(scalar, scalar.text(), Value::text);
        boolean onlyNumbers = TemplateText.BLANK
                .matcher(scalar.text())
                .results()
                .allMatch(blank -> value(blank.group(1)).isNumber());
        // Text such as 007 or null must not turn into a number or into nothing.
        return onlyNumbers ? scalar.withText(text) : new Scalar(text, false, scalar.location());
    }

    private static String inLine(Scalar scalar, Value value) {
        if (value.isText()) {
            throw scalar.error("A text parameter cannot stand in a check's line or in a key. Use a column or a number");
        }
        return value.isNumber() ? value.text() : Identifier.exact(value.text()).text();
    }

    // People write '{{status}}' out of habit. The value brings its own quotes.
    private static String unquoted(Scalar scalar) {
        return QUOTED_BLANK.matcher(scalar.text()).replaceAll("$2");
    }

    // A quoted value is safe only between tokens: within a string, its opening quote would end that string. So two
    // words are put in each blank, and the engine's own lexer must find both.
    private String standingAlone(Scalar scalar, String sql) {
        String probe = "blank" + UUID.randomUUID().toString().substring(0, 8) + "_";
        Set<String> names;
        try {
            names = SqlGuard.names(
                    TemplateText.BLANK
                            .matcher(sql)
                            .replaceAll(blank -> probe + blank.start() + "a " + probe + blank.start() + "z"),
                    syntax);
        } catch (RefusedSqlException e) {
            throw scalar.error("Cannot read this SQL: " + e.getMessage());
        }
        TemplateText.BLANK.matcher(sql).results().forEach(blank -> {
            if (!names.containsAll(List.of(probe + blank.start() + "a", probe + blank.start() + "z"))
                    || touchesQuote(sql, blank.start() - 1)
                    || touchesQuote(sql, blank.end())) {
                throw scalar.error(
                        "{{" + blank.group(1)
                                + "}} must stand alone in SQL, outside quotes, comments and longer names. To join texts, use CONCAT");
            }
        });
        return sql;
    }

    private static boolean touchesQuote(String sql, int index) {
        return index >= 0 && index < sql.length() && "'\"`&".indexOf(sql.charAt(index)) >= 0;
    }

    private String replace(Scalar scalar, String text, Function<Value, String> spelling) {
        return TemplateText.BLANK.matcher(text).replaceAll(blank -> {
            String spelt = spelling.apply(value(blank.group(1)));
            written += spelt.length();
            if (written > StoredCheck.MAX_LENGTH) {
                throw scalar.error("The filled check would be longer than " + StoredCheck.MAX_LENGTH + " characters");
            }
            return Matcher.quoteReplacement(spelt);
        });
    }

    private Value value(String name) {
        return requireNonNull(values.get(name));
    }
}
