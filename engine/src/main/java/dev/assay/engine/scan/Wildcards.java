package dev.assay.engine.scan;

import java.util.Collection;
import java.util.List;

/** Patterns of names in which {@code %} and {@code *} stand for any text. */
final class Wildcards {
    private Wildcards() {}

    /** Those of the names that match one of the patterns as a whole. */
    static List<String> matching(List<String> patterns, Collection<String> names) {
        List<String[]> split =
                patterns.stream().map(pattern -> pattern.split("[%*]", -1)).toList();
        return names.stream()
                .filter(name -> split.stream().anyMatch(parts -> matches(parts, name)))
                .toList();
    }

    private static boolean matches(String[] parts, String name) {
        if (parts.length == 1 || !name.startsWith(parts[0])) {
            return name.equals(parts[0]);
        }
        int position = parts[0].length();
        for (int index = 1; index < parts.length - 1; index++) {
            int found = name.indexOf(parts[index], position);
            if (found < 0) {
                return false;
            }
            position = found + parts[index].length();
        }
        String last = parts[parts.length - 1];
        return name.endsWith(last) && name.length() - last.length() >= position;
    }
}
