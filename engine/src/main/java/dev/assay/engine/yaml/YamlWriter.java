package dev.assay.engine.yaml;

import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes nodes in the layout of hand-written SodaCL. {@link YamlReader} reads the same values back. */
public final class YamlWriter {
    // What any YAML version could take for a number, a date, a boolean or null.
    private static final Pattern TYPED =
            Pattern.compile("(?i)|~|null|true|false|yes|no|on|off|[+-]?\\.(inf|nan)|[+-]?\\.?[0-9][0-9a-fox_.:+-]*");
    private static final int MAX_IMPLICIT_KEY = 1000;

    private final StringBuilder out = new StringBuilder();

    private YamlWriter() {}

    /** The text ends with a line break. */
    public static String write(YamlNode node) {
        YamlWriter writer = new YamlWriter();
        writer.block(node, 0);
        return writer.out.toString();
    }

    static boolean looksTyped(String text) {
        return TYPED.matcher(text).matches();
    }

    // Writes from the current position, which is at the given indentation.
    private void block(YamlNode node, int indent) {
        if (isInline(node)) {
            out.append(inline(node, false)).append('\n');
            return;
        }
        String lead = "";
        if (node instanceof Sequence sequence) {
            for (YamlNode item : sequence.items()) {
                out.append(lead).append("- ");
                block(item, indent + 2);
                lead = " ".repeat(indent);
            }
        } else if (node instanceof Mapping mapping) {
            for (Entry entry : mapping.entries()) {
                out.append(lead);
                entry(entry, indent);
                lead = " ".repeat(indent);
            }
        }
    }

    private void entry(Entry entry, int indent) {
        String key = inline(entry.key(), false);
        out.append(key.length() > MAX_IMPLICIT_KEY ? "? " + key + "\n" + " ".repeat(indent) : key)
                .append(':');
        YamlNode value = entry.value();
        String deeper = " ".repeat(indent + 2);
        if (value instanceof Scalar scalar && fitsLiteralBlock(scalar.text())) {
            out.append(scalar.text().endsWith("\n") ? " |\n" : " |-\n");
            scalar.text()
                    .lines()
                    .forEach(line -> out.append(line.isEmpty() ? "" : deeper)
                            .append(line)
                            .append('\n'));
        } else if (value instanceof Scalar scalar
                && scalar.isNull()
                && scalar.text().isEmpty()) {
            out.append('\n');
        } else {
            out.append(isInline(value) ? " " : "\n" + deeper);
            block(value, indent + 2);
        }
    }

    private static boolean isInline(YamlNode node) {
        if (node instanceof Sequence list) {
            return list.items().isEmpty()
                    || (list.flow() && list.items().stream().allMatch(Scalar.class::isInstance));
        }
        return !(node instanceof Mapping mapping) || mapping.entries().isEmpty();
    }

    private static String inline(YamlNode node, boolean inFlow) {
        if (node instanceof Sequence sequence) {
            return sequence.items().stream()
                    .map(item -> inline(item, true))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        if (!(node instanceof Scalar scalar)) {
            return "{}";
        }
        String text = scalar.text();
        if (scalar.isNull()) {
            return text.isEmpty() ? "null" : text;
        }
        if (scalar.plain() && fitsPlain(text, inFlow)) {
            return text;
        }
        if (text.codePoints().allMatch(YamlWriter::isVisible)) {
            return "'" + text.replace("'", "''") + "'";
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(character -> quoted.append(escape(character)));
        return quoted.append('"').toString();
    }

    private static String escape(int character) {
        return switch (character) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default -> isVisible(character) ? Character.toString(character) : String.format("\\u%04X", character);
        };
    }

    private static boolean fitsPlain(String text, boolean inFlow) {
        char first = text.charAt(0);
        boolean negativeNumber = first == '-' && text.length() > 1 && Character.isDigit(text.charAt(1));
        return (negativeNumber || "-?:,[]{}#&*!|>'\"%@`<= “‘\u3000".indexOf(first) < 0)
                && !text.startsWith("...")
                && !text.endsWith(" ")
                && !text.endsWith(":")
                && !text.contains(": ")
                && !text.contains(" #")
                && text.codePoints().allMatch(next -> isVisible(next) && !(inFlow && ",[]{}:?，".indexOf(next) >= 0));
    }

    private static boolean fitsLiteralBlock(String text) {
        return text.contains("\n")
                && !Character.isWhitespace(text.charAt(0))
                && !text.endsWith("\n\n")
                && text.lines().noneMatch(line -> !line.isEmpty() && line.isBlank())
                && text.codePoints().allMatch(next -> next == '\n' || (isVisible(next) && next != '\u3000'));
    }

    private static boolean isVisible(int character) {
        return !Character.isISOControl(character)
                && Character.getType(character) != Character.SURROGATE
                && "\u00A0\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(character) < 0;
    }
}
