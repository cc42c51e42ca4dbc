package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.v1.Measurement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans the checks that judge the rows of a user's query: {@code group by} and {@code group evolution}. */
final class Groups {
    private static final int MAX_GROUPS = 100_000;
    private static final int MAX_REMEMBERED_GROUPS = 10_000;
    // What the metadata database holds. A longer segment would come back cut, and look like one that has vanished.
    private static final int MAX_SEGMENT = 255;

    private Groups() {}

    static Evaluation groupBy(Assertion.GroupBy check, boolean remembered, Tables tables) {
        int limit = Math.min(check.groupLimit(), MAX_GROUPS);
        Probe probe = probe(check.query(), limit, tables);
        return new Evaluation(
                List.of(probe), answers -> judge(check, remembered, atMost(limit, answers.grid(probe))), null);
    }

    static Evaluation evolution(Assertion.GroupEvolution check, boolean remembered, Tables tables) {
        int limit = remembered ? MAX_REMEMBERED_GROUPS : MAX_GROUPS;
        Probe probe = probe(check.query(), limit, tables);
        return Evaluation.single(List.of(probe), answers -> {
            Set<String> groups = new LinkedHashSet<>();
            atMost(limit, answers.grid(probe)).rows().forEach(row -> groups.add(label(row.get(0))));
            Violations violations = new Violations();
            apply(check.fail(), Verdict.FAIL, groups, violations);
            apply(check.warn(), Verdict.WARN, groups, violations);
            if (!remembered) {
                return violations.finding();
            }
            Measurement.Builder measured = Measurement.newBuilder();
            groups.stream()
                    .sorted()
                    .forEach(group ->
                            measured.addMembers(Measurement.Member.newBuilder().setName(group)));
            return violations.finding().awaitingHistory(measured);
        });
    }

    private static void apply(GroupRules rules, Verdict zone, Set<String> groups, Violations violations) {
        List<String> missing = rules.required().stream()
                .filter(group -> !groups.contains(group))
                .toList();
        violations.add(zone, "missing_groups", "Missing groups", missing);
        violations.add(zone, "present_groups", "Forbidden groups", Wildcards.matching(rules.forbidden(), groups));
    }

    private static List<Finding> judge(Assertion.GroupBy check, boolean remembered, Answers.Grid grid) {
        if (grid.rows().isEmpty()) {
            return List.of(Finding.skipped("The query returned no groups"));
        }
        List<Integer> fields =
                check.fields().stream().map(field -> position(field, grid)).toList();
        Set<String> seen = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        for (List<@Nullable String> row : grid.rows()) {
            String group = fields.stream().map(field -> label(row.get(field))).collect(joining(","));
            for (Assertion.GroupBy.Inner inner : check.checks()) {
                String name = inner.name() + " [" + group + "]";
                // A segment identifies a result, so two that read alike are numbered.
                String segment = name;
                for (int number = findings.size() + 1; !seen.add(segment); number++) {
                    segment = name + " #" + number;
                }
                Number value = Numbers.parse(row.get(position(inner.column(), grid)));
                Finding finding = Finding.judge(value, inner.threshold());
                findings.add((remembered ? measured(finding) : finding)
                        .inSegment(
                                remembered ? storable(segment) : segment,
                                inner.threshold().text()));
            }
        }
        return findings;
    }

    // A check's segments are judged together, so one with a fixed threshold is measured beside those with history.
    private static Finding measured(Finding finding) {
        if (finding.measurement() != null) {
            return finding;
        }
        Double value = finding.value();
        if (value == null && finding.state() == Outcome.State.FAIL) {
            return finding.awaitingHistory(Measurement.newBuilder());
        }
        return finding.measuring(
                value == null
                        ? Measurement.newBuilder()
                        : Measurement.newBuilder().setValue(value));
    }

    private static String storable(String segment) {
        if (segment.length() <= MAX_SEGMENT) {
            return segment;
        }
        String end = "…" + HexFormat.of().toHexDigits(segment.hashCode()) + "]";
        int kept = MAX_SEGMENT - end.length();
        return segment.substring(0, Character.isLowSurrogate(segment.charAt(kept)) ? kept - 1 : kept) + end;
    }

    private static Probe probe(String query, int limit, Tables tables) {
        String sql = PartitionRows.within(SqlGuard.query(query, tables.target().syntax()), tables);
        return new Probe.Query(tables.target(), "groups", "", sql, Probe.Shape.ROWS, limit + 1);
    }

    private static Answers.Grid atMost(int limit, Answers.Grid grid) {
        if (grid.rows().size() > limit) {
            throw BrokenCheck.because("The query returned more than the limit of " + limit + " groups");
        }
        return grid;
    }

    private static int position(String column, Answers.Grid grid) {
        List<String> columns = grid.columns();
        return columns.contains(column)
                ? columns.indexOf(column)
                : IntStream.range(0, columns.size())
                        .filter(index -> columns.get(index).equalsIgnoreCase(column))
                        .findFirst()
                        .orElseThrow(() -> BrokenCheck.because(
                                "The query returns no column " + column + ", only " + String.join(", ", columns)));
    }

    private static String label(@Nullable String value) {
        return value == null ? "NULL" : value;
    }
}
