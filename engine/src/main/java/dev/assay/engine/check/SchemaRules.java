package dev.assay.engine.check;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a table's columns must be like. Names are exact, and are not SodaCL identifiers.
 *
 * @param forbidden patterns in which {@code %} and {@code *} stand for any text
 * @param indexes positions, from 0
 * @param exactly if not empty, every column with its type, or with empty text for any type
 * @param optional those of {@code exactly} that may be absent
 * @param changes the differences from the previous run that count
 */
public record SchemaRules(
        List<String> required,
        List<String> forbidden,
        Map<String, String> types,
        Map<String, Integer> indexes,
        Map<String, String> exactly,
        List<String> optional,
        List<Difference> changes) {
    public static final SchemaRules NONE =
            new SchemaRules(List.of(), List.of(), Map.of(), Map.of(), Map.of(), List.of());

    public SchemaRules {
        required = List.copyOf(required);
        forbidden = List.copyOf(forbidden);
        types = Collections.unmodifiableMap(new LinkedHashMap<>(types));
        indexes = Collections.unmodifiableMap(new LinkedHashMap<>(indexes));
        exactly = Collections.unmodifiableMap(new LinkedHashMap<>(exactly));
        optional = List.copyOf(optional);
        changes = changes.stream().distinct().sorted().toList();
    }

    /** Rules that need no history. */
    public SchemaRules(
            List<String> required,
            List<String> forbidden,
            Map<String, String> types,
            Map<String, Integer> indexes,
            Map<String, String> exactly,
            List<String> optional) {
        this(required, forbidden, types, indexes, exactly, optional, List.of());
    }
}
