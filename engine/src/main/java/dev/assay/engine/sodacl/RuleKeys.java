package dev.assay.engine.sodacl;

import dev.assay.engine.check.Format;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys for missing and valid values, on a check or under {@code configurations for}. */
final class RuleKeys {
    static final List<String> ALL = List.of(
            "missing values",
            "missing format",
            "missing regex",
            "valid values",
            "valid format",
            "valid regex",
            "valid min",
            "valid max",
            "valid length",
            "valid min length",
            "valid max length",
            "invalid values",
            "invalid format",
            "invalid regex",
            "include null");

    // With a leading zero it is a code, such as 007, and must not lose that zero.
    private static final Pattern NUMERAL =
            Pattern.compile("[+-]?(?:(?:0|[1-9]\\d{0,99})(?:\\.\\d{0,100})?|\\.\\d{1,100})(?:[eE][+-]?\\d{1,2})?");

    private RuleKeys() {}

    static ValueRules read(Fields keys) {
        return new ValueRules(
                match(keys, "missing"),
                match(keys, "valid"),
                match(keys, "invalid"),
                bound(keys, "valid min"),
                bound(keys, "valid max"),
                length(keys, "valid length"),
                length(keys, "valid min length"),
                length(keys, "valid max length"),
                keys.bool("include null").orElse(false));
    }

    static void write(ValueRules rules, Keys keys) {
        write(rules.missing(), "missing", keys);
        write(rules.valid(), "valid", keys);
        keys.number("valid min", rules.validMin());
        keys.number("valid max", rules.validMax());
        keys.number("valid length", rules.validLength());
        keys.number("valid min length", rules.validMinLength());
        keys.number("valid max length", rules.validMaxLength());
        write(rules.invalid(), "invalid", keys);
        if (rules.includeNull()) {
            keys.add("include null", Scalar.plain("true"));
        }
    }

    private static void write(ValueMatch match, String kind, Keys keys) {
        keys.list(
                kind + " values",
                match.values().stream()
                        .map(value -> value instanceof Literal.Text
                                ? Scalar.string(value.text())
                                : Scalar.plain(value.text()))
                        .toList());
        Format format = match.format();
        keys.text(kind + " format", format == null ? null : format.text());
        keys.text(kind + " regex", match.regex());
    }

    private static ValueMatch match(Fields keys, String kind) {
        return new ValueMatch(
                keys.get(kind + " values").map(list -> values(list, kind)).orElse(List.of()),
                keys.get(kind + " format").map(RuleKeys::format).orElse(null),
                keys.text(kind + " regex").orElse(null));
    }

    private static List<Literal> values(YamlNode list, String kind) {
        // NULL is always missing, so to list it says nothing.
        List<Literal> values = list.asList("'" + kind + " values'").stream()
                .filter(item -> !item.isNull())
                .map(item -> literal(item.asScalar("A listed value")))
                .toList();
        if (values.isEmpty() && kind.equals("valid")) {
            throw list.error("'valid values' lists no value");
        }
        return values;
    }

    private static Literal literal(Scalar value) {
        String text = value.text();
        if (value.plain() && NUMERAL.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text);
            return new Literal.Numeric(number.setScale(Math.max(0, number.scale())));
        }
        if (value.plain()
                && List.of("true", "True", "TRUE", "false", "False", "FALSE").contains(text)) {
            return new Literal.Bool(Boolean.parseBoolean(text));
        }
        return new Literal.Text(text);
    }

    private static Format format(YamlNode node) {
        String name = node.asText("A format").strip();
        return Format.named(name).orElseThrow(() -> {
            List<String> known =
                    Arrays.stream(Format.values()).map(Format::text).toList();
            return node.error("Unknown format " + Hints.quote(name) + Hints.didYouMean(name, known));
        });
    }

    private static @Nullable BigDecimal bound(Fields keys, String key) {
        return keys.get(key)
                .map(node -> {
                    Cursor text = new Cursor(node.asScalar("'" + key + "'"));
                    BigDecimal number = text.number().stripTrailingZeros();
                    text.expectEnd(": '" + key + "' takes a number");
                    return number.setScale(Math.max(0, number.scale()));
                })
                .orElse(null);
    }

    private static @Nullable Integer length(Fields keys, String key) {
        return keys.integer(key, 0, Integer.MAX_VALUE).orElse(null);
    }
}
