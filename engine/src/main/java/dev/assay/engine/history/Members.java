package dev.assay.engine.history;

import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Difference;
import dev.assay.engine.check.Verdict;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Judges a table's columns, or a query's groups, against those of the previous run.
 *
 * @param noun {@code Columns} or {@code Groups}
 */
record Members(String noun, List<Difference> warn, List<Difference> fail) {
    private static final int MAX_LISTED = 20;

    static Optional<Members> of(Check check) {
        if (check.assertion() instanceof Assertion.Schema schema) {
            return Optional.of(new Members(
                    "Columns", schema.warn().changes(), schema.fail().changes()));
        }
        return check.assertion() instanceof Assertion.GroupEvolution evolution
                ? Optional.of(new Members(
                        "Groups", evolution.warn().changes(), evolution.fail().changes()))
                : Optional.empty();
    }

    Result.Builder judge(Measurement now, Past past) {
        Result.Builder result = Result.newBuilder().setMeasurement(now);
        Past.Entry previous = past.newest().orElse(null);
        List<String> reasons = new ArrayList<>();
        Set<Verdict> verdicts = EnumSet.of(Verdict.PASS);
        if (!now.getFault().isEmpty()) {
            reasons.add(now.getFault());
            verdicts.add(now.getIsWarning() ? Verdict.WARN : Verdict.FAIL);
        } else if (previous == null) {
            return States.skipped(result, "There is no earlier run to compare with yet");
        }
        if (previous != null) {
            result.getDetailBuilder()
                    .setComparedDate(
                            Timestamp.newBuilder().setSeconds(previous.date().getEpochSecond()));
            for (Difference difference : Difference.values()) {
                List<String> found = find(difference, types(previous.measurement()), types(now));
                if (!found.isEmpty() && (fail.contains(difference) || warn.contains(difference))) {
                    verdicts.add(fail.contains(difference) ? Verdict.FAIL : Verdict.WARN);
                    reasons.add(noun + " " + verb(difference) + " since " + past.spell(previous.date()) + ": "
                            + list(found));
                }
            }
        }
        return result.setState(States.of(Collections.max(verdicts))).setReason(String.join("; ", reasons));
    }

    private static List<String> find(Difference difference, Map<String, String> before, Map<String, String> after) {
        List<String> kept = after.keySet().stream().filter(before::containsKey).toList();
        return switch (difference) {
            case ADD ->
                after.keySet().stream()
                        .filter(name -> !before.containsKey(name))
                        .toList();
            case DELETE ->
                before.keySet().stream()
                        .filter(name -> !after.containsKey(name))
                        .toList();
            case TYPE_CHANGE ->
                kept.stream()
                        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                        .map(name -> name + " (" + before.get(name) + " to " + after.get(name) + ")")
                        .toList();
            case INDEX_CHANGE -> {
                Map<String, Integer> was = indexes(before);
                Map<String, Integer> is = indexes(after);
                yield kept.stream()
                        .filter(name -> !Objects.equals(was.get(name), is.get(name)))
                        .map(name -> name + " (" + was.get(name) + " to " + is.get(name) + ")")
                        .toList();
            }
        };
    }

    private static String verb(Difference difference) {
        return switch (difference) {
            case ADD -> "added";
            case DELETE -> "deleted";
            case TYPE_CHANGE -> "retyped";
            case INDEX_CHANGE -> "moved";
        };
    }

    private static Map<String, String> types(Measurement measurement) {
        Map<String, String> types = new LinkedHashMap<>();
        measurement.getMembersList().forEach(member -> types.put(member.getName(), member.getDataType()));
        return types;
    }

    private static Map<String, Integer> indexes(Map<String, String> members) {
        Map<String, Integer> indexes = new HashMap<>();
        members.keySet().forEach(name -> indexes.put(name, indexes.size()));
        return indexes;
    }

    private static String list(List<String> names) {
        String more = names.size() > MAX_LISTED ? " and " + (names.size() - MAX_LISTED) + " more" : "";
        return names.stream().limit(MAX_LISTED).collect(Collectors.joining(", ")) + more;
    }
}
