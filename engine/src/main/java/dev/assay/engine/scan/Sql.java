package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Joins conditions. Empty text is the condition that always holds, and each part is already one unit. */
final class Sql {
    static final String NEVER = "1 = 0";

    private Sql() {}

    static String and(String... conditions) {
        return and(List.of(conditions));
    }

    static String and(List<String> conditions) {
        return conditions.stream().filter(condition -> !condition.isEmpty()).collect(joining(" AND "));
    }

    static String or(List<String> conditions) {
        return switch (conditions.size()) {
            case 0 -> NEVER;
            case 1 -> conditions.get(0);
            default -> "(" + String.join(" OR ", conditions) + ")";
        };
    }

    static String not(String condition) {
        return "NOT (" + condition + ")";
    }

    static String where(String... conditions) {
        String all = and(conditions);
        return all.isEmpty() ? "" : "\nWHERE " + all;
    }

    /** One value, or several as a row. */
    static String row(List<String> values) {
        return values.size() == 1 ? values.get(0) : "(" + String.join(", ", values) + ")";
    }

    static String allPresent(List<String> values) {
        return and(values.stream().map(value -> value + " IS NOT NULL").toList());
    }
}
