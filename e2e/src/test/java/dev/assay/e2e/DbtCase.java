package dev.assay.e2e;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.testkit.TestDatabase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of dbt's built-in tests, which it can judge the way dbt does, with no code of Assay's. */
record DbtCase(String generic, Map<String, Object> arguments, Map<String, Object> config) {
    /** A state as Assay spells it, and the number that was judged. */
    record Verdict(String state, double failures) {}

    static DbtCase of(String generic, String column) {
        return new DbtCase(generic, Map.of("column_name", column), Map.of());
    }

    DbtCase with(String argument, Object value) {
        return new DbtCase(generic, plus(arguments, argument, value), config);
    }

    DbtCase configured(String setting, Object value) {
        return new DbtCase(generic, arguments, plus(config, setting, value));
    }

    /** {@code parent} is the relation that a {@code relationships} test points to. */
    Verdict judge(TestDatabase database, String relation, String parent) {
        String rows = config.containsKey("where")
                ? "(select * from %s where %s) dbt_subquery".formatted(relation, config.get("where"))
                : relation;
        String limit = config.containsKey("limit") ? " limit " + config.get("limit") : "";
        double failures = database.number("select %s from (%s%s) dbt_internal_test"
                .formatted(config.getOrDefault("fail_calc", "count(*)"), failingRows(rows, parent), limit));
        boolean mayFail = !"warn".equalsIgnoreCase((String) config.get("severity"));
        if (mayFail && holds(database, failures, "error_if")) {
            return new Verdict("fail", failures);
        }
        return new Verdict(holds(database, failures, "warn_if") ? "warn" : "pass", failures);
    }

    private boolean holds(TestDatabase database, double failures, String setting) {
        return database.number("select case when %s %s then 1 else 0 end"
                        .formatted(failures, config.getOrDefault(setting, "!= 0")))
                == 1;
    }

    /** The statement that {@code dbt compile} gives for the test. */
    private String failingRows(String rows, String parent) {
        Object column = arguments.get("column_name");
        return switch (generic) {
            case "not_null" -> "select %1$s from %2$s where %1$s is null".formatted(column, rows);
            case "unique" -> """
                    select %1$s as unique_field, count(*) as n_records from %2$s
                    where %1$s is not null group by %1$s having count(*) > 1""".formatted(column, rows);
            case "accepted_values" -> """
                    with all_values as (select %1$s as value_field, count(*) as n_records from %2$s group by %1$s)
                    select * from all_values where value_field not in (%3$s)""".formatted(column, rows, values());
            default -> """
                    with child as (select %1$s as from_field from %2$s where %1$s is not null),
                    parent as (select %3$s as to_field from %4$s)
                    select from_field from child left join parent on child.from_field = parent.to_field
                    where parent.to_field is null""".formatted(column, rows, arguments.get("field"), parent);
        };
    }

    private String values() {
        String quote = arguments.getOrDefault("quote", true).equals(true) ? "'" : "";
        return ((List<?>) requireNonNull(arguments.get("values")))
                .stream().map(value -> quote + value + quote).collect(joining(","));
    }

    private static Map<String, Object> plus(Map<String, Object> map, String key, Object value) {
        Map<String, Object> more = new HashMap<>(map);
        more.put(key, value);
        return more;
    }
}
