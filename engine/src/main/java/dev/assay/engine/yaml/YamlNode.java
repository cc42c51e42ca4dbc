package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** A piece of YAML and its place. The {@code as...} methods throw {@link InvalidInput} for another shape. */
public sealed interface YamlNode {
    Location location();

    /** A copy with each scalar, keys too, passed through {@code change}. */
    YamlNode mapScalars(UnaryOperator<Scalar> change);

    /** Whether no value was given: nothing, {@code null} or {@code ~}. */
    default boolean isNull() {
        return false;
    }

    /** In messages, {@code what} is the subject: {@code 'port'}, or {@code A check}. */
    default Scalar asScalar(String what) {
        if (this instanceof Scalar scalar && !isNull()) {
            return scalar;
        }
        throw error(what + (isNull() ? " has no value" : " must be a single value. Put text with [ ] or : in quotes"));
    }

    default String asText(String what) {
        return asScalar(what).text();
    }

    default int asInteger(String what, int least, int most) {
        String text = asText(what).strip();
        if (!text.matches("[+-]?[0-9]{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw error(what + " must be a whole number from " + least + " to " + most + ", not " + Hints.quote(text));
        }
        return Integer.parseInt(text);
    }

    default boolean asBoolean(String what) {
        String text = asText(what).strip();
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw error(what + " must be true or false, not " + Hints.quote(text));
        };
    }

    /** The items of a list. */
    default List<YamlNode> asList(String what) {
        if (!(this instanceof Sequence sequence)) {
            throw error(what + " must be a list, such as [a, b] or lines that start with '- '" + hint());
        }
        for (YamlNode item : sequence.items()) {
            // Such a list would read as other values than were meant, and nothing would tell.
            if (item instanceof Scalar scalar
                    && scalar.plain()
                    && !scalar.text().isEmpty()) {
                String text = scalar.text();
                if (text.startsWith("\u00A0") || text.endsWith("\u00A0")) {
                    throw item.error(
                            "This value starts or ends with a no-break space (U+00A0). Remove it, or use quotes");
                }
                String suspect = sequence.flow() && text.contains("，") ? "，" : text.substring(0, 1);
                if ("，“‘".contains(suspect)) {
                    throw item.error(Hints.quote(text) + " is ambiguous" + Hints.punctuation(suspect)
                            + ". If it is meant as it stands, put it in ASCII quotes");
                }
            }
        }
        return sequence.items();
    }

    /** The entries of a map, in order. A key may occur twice; {@link #asFields} refuses that. */
    default List<Entry> asEntries(String what) {
        if (this instanceof Mapping mapping) {
            return mapping.entries();
        }
        throw error(what + " must hold lines of the form 'key: value', indented under it" + hint());
    }

    default Fields asFields(String what) {
        return new Fields(isNull() ? List.of() : asEntries(what), what, location());
    }

    default InvalidInput error(String message) {
        return new InvalidInput(location(), message);
    }

    private String hint() {
        return this instanceof Scalar scalar ? Hints.punctuation(scalar.text()) : "";
    }

    /** A single value. If it is {@code plain}, without quotes, it may stand for a number, a boolean or null. */
    record Scalar(String text, boolean plain, Location location) implements YamlNode {
        /** A value to be written without quotes wherever YAML allows that. */
        public static Scalar plain(String text) {
            return new Scalar(text, true, Location.NONE);
        }

        /** Text, to be written so that it cannot be taken for a number, a boolean or null. */
        public static Scalar string(String text) {
            return new Scalar(text, !YamlWriter.looksTyped(text), Location.NONE);
        }

        public Scalar withText(String other) {
            return new Scalar(other, plain, location);
        }

        @Override
        public boolean isNull() {
            return plain
                    && (text.isEmpty() || List.of("~", "null", "Null", "NULL").contains(text));
        }

        @Override
        public Scalar mapScalars(UnaryOperator<Scalar> change) {
            return change.apply(this);
        }
    }

    /** A list, which is {@code flow} if written in square brackets. */
    record Sequence(List<YamlNode> items, boolean flow, Location location) implements YamlNode {
        public Sequence {
            items = List.copyOf(items);
        }

        public static Sequence block(List<? extends YamlNode> items) {
            return new Sequence(List.copyOf(items), false, Location.NONE);
        }

        public static Sequence inline(List<? extends YamlNode> items) {
            return new Sequence(List.copyOf(items), true, Location.NONE);
        }

        @Override
        public Sequence mapScalars(UnaryOperator<Scalar> change) {
            return new Sequence(
                    items.stream().map(item -> item.mapScalars(change)).toList(), flow, location);
        }
    }

    /** A map. */
    record Mapping(List<Entry> entries, Location location) implements YamlNode {
        public Mapping {
            entries = List.copyOf(entries);
        }

        public static Mapping of(List<Entry> entries) {
            return new Mapping(entries, Location.NONE);
        }

        @Override
        public Mapping mapScalars(UnaryOperator<Scalar> change) {
            return new Mapping(
                    entries.stream().map(entry -> entry.mapScalars(change)).toList(), location);
        }
    }

    /** A key of a map, and its value. */
    record Entry(Scalar key, YamlNode value) {
        public static Entry of(String key, YamlNode value) {
            return new Entry(Scalar.string(key), value);
        }

        public Entry mapScalars(UnaryOperator<Scalar> change) {
            return new Entry(change.apply(key), value.mapScalars(change));
        }
    }
}
