package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.Verdict;
import dev.assay.v1.Measurement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges a schema check from the catalog alone. */
final class SchemaJudge {
    private final BoundTable table;
    private final List<String> names;
    private final Violations violations = new Violations();

    private SchemaJudge(BoundTable table) {
        this.table = table;
        this.names = table.table().columns().stream().map(Column::name).toList();
    }

    static Finding judge(Assertion.Schema schema, BoundTable table) {
        SchemaJudge judge = new SchemaJudge(table);
        judge.apply(schema.fail(), Verdict.FAIL);
        judge.apply(schema.warn(), Verdict.WARN);
        return judge.violations.finding();
    }

    static Measurement.Builder columns(BoundTable table) {
        Measurement.Builder measured = Measurement.newBuilder();
        table.table()
                .columns()
                .forEach(column -> measured.addMembers(
                        Measurement.Member.newBuilder().setName(column.name()).setDataType(column.declaredType())));
        return measured;
    }

    private void apply(SchemaRules rules, Verdict zone) {
        Set<String> missing = new LinkedHashSet<>(rules.required());
        missing.addAll(rules.types().keySet());
        missing.addAll(rules.indexes().keySet());
        rules.exactly().keySet().stream()
                .filter(name -> !rules.optional().contains(name))
                .forEach(missing::add);
        names.forEach(missing::remove);
        violations.add(zone, "missing_column_names", "Missing columns", List.copyOf(missing));
        violations.add(zone, "present_column_names", "Forbidden columns", Wildcards.matching(rules.forbidden(), names));
        if (!rules.exactly().isEmpty()) {
            List<String> unlisted = names.stream()
                    .filter(name -> !rules.exactly().containsKey(name)
                            && !rules.optional().contains(name))
                    .toList();
            violations.add(zone, "present_column_names", "Unlisted columns", unlisted);
        }
        rules.types().forEach((name, type) -> checkType(name, type, zone));
        rules.exactly().forEach((name, type) -> checkType(name, type, zone));
        rules.indexes().forEach((name, index) -> checkIndex(name, index, zone));
    }

    private void checkType(String name, String expected, Verdict zone) {
        Column column = table.table().column(name).orElse(null);
        if (column != null && !expected.isEmpty() && !hasType(column, expected)) {
            violations.addMismatch(
                    zone,
                    "column_type_mismatches",
                    name,
                    Map.of("expected_type", expected, "actual_type", column.type()),
                    "%s is %s, not %s".formatted(name, column.declaredType(), expected));
        }
    }

    // A length is compared only if one was written.
    private boolean hasType(Column column, String expected) {
        int bracket = expected.indexOf('(');
        if (expected.equalsIgnoreCase(column.declaredType())) {
            return true;
        }
        return bracket < 0
                ? table.dialect().isSameType(expected, column.type())
                : table.dialect().isSameType(expected.substring(0, bracket).strip(), column.type())
                        && column.declaredType()
                                .contains(expected.substring(bracket).replace(" ", ""));
    }

    private void checkIndex(String name, int expected, Verdict zone) {
        int actual = names.indexOf(name);
        if (actual >= 0 && actual != expected) {
            violations.addMismatch(
                    zone,
                    "column_index_mismatches",
                    name,
                    Map.of("expected_index", expected, "actual_index", actual),
                    "%s is at index %s, not %s".formatted(name, actual, expected));
        }
    }
}
