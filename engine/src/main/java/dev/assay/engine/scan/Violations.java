package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.check.Verdict;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The rules that a check without a value found broken, in words and as diagnostics. */
final class Violations {
    private static final int MAX_LISTED = 20;

    private final Map<String, Set<String>> names = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> mismatches = new LinkedHashMap<>();
    private final Set<String> reasons = new LinkedHashSet<>();
    private Verdict verdict = Verdict.PASS;

    void add(Verdict zone, String key, String label, List<String> broken) {
        if (!broken.isEmpty()) {
            names.computeIfAbsent(key, any -> new LinkedHashSet<>()).addAll(broken);
            String more = broken.size() > MAX_LISTED ? " and " + (broken.size() - MAX_LISTED) + " more" : "";
            note(zone, label + ": " + broken.stream().limit(MAX_LISTED).collect(joining(", ")) + more);
        }
    }

    void addMismatch(Verdict zone, String key, String name, Map<String, Object> detail, String reason) {
        mismatches.computeIfAbsent(key, any -> new LinkedHashMap<>()).put(name, new TreeMap<>(detail));
        note(zone, reason);
    }

    Finding finding() {
        Map<String, Object> diagnostics = new LinkedHashMap<>();
        names.forEach((key, broken) -> diagnostics.put(key, List.copyOf(broken)));
        diagnostics.putAll(mismatches);
        return Finding.of(verdict, null, String.join("; ", reasons), diagnostics);
    }

    private void note(Verdict zone, String reason) {
        reasons.add(reason);
        verdict = zone.compareTo(verdict) > 0 ? zone : verdict;
    }
}
