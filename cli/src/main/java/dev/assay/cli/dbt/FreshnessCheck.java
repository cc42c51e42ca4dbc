package dev.assay.cli.dbt;

import static dev.assay.cli.dbt.Unconvertible.requireRendered;

import dev.assay.cli.dbt.Freshness.Age;
import dev.assay.v1.Column;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes the check for a source's freshness. */
record FreshnessCheck(Freshness freshness, Table table) {
    private static final Map<String, Integer> SECONDS = Map.of("minute", 60, "hour", 3600, "day", 86_400);
    private static final Set<String> UTC = Set.of("", "UTC", "Etc/UTC");
    /** To dbt, a source without rows is older than any limit. */
    private static final long NEVER_LOADED = 9_999_999_999L;

    String write() {
        if (freshness.field().isEmpty() && freshness.query().isEmpty()) {
            throw new Unconvertible("it has no loaded_at_field, so dbt would ask the warehouse's metadata");
        }
        String filter = requireRendered("filter", freshness.filter());
        Optional<Column> column = table.column(freshness.field()).filter(this::isJudgedAlike);
        if (column.isPresent()) {
            return zones(age -> age.count() + age.period().charAt(0))
                    .addTo(new CheckText(
                            table, "freshness(" + Table.sodaCl(column.get().getName()) + ")"))
                    .withFilter(filter)
                    .write();
        }
        String query = freshness.query().isEmpty()
                ? age("MAX(" + requireRendered("loaded_at_field", freshness.field()) + ")") + "\nFROM " + table.sql()
                        + (filter.isEmpty() ? "" : "\nWHERE " + filter)
                : age("(\n" + ownQuery() + "\n)");
        return zones(age -> Long.toString(Long.parseLong(age.count()) * SECONDS.getOrDefault(age.period(), 0)))
                .addTo(new CheckText(table, "age_in_seconds").withQuery("age_in_seconds query", query))
                .write();
    }

    /**
     * Assay's freshness fails on no rows even if it may only warn, reads a date as the end of its day and a time in the
     * dataset's zone, and sees one partition. dbt does none of these.
     */
    private boolean isJudgedAlike(Column column) {
        return freshness.query().isEmpty()
                && freshness.errorAfter().isPresent()
                && column.getKind() == Column.Kind.TIMESTAMP
                && UTC.contains(table.dataset().getTimeZone())
                && !table.dataset().hasPartitioning();
    }

    private String ownQuery() {
        return requireRendered(
                "loaded_at_query", String.join(table.sql(), freshness.query().split("\\{\\{\\s*this\\s*}}", -1)));
    }

    private String age(String newest) {
        String seconds = switch (table.syntax()) {
            case POSTGRES -> "EXTRACT(EPOCH FROM now()) - EXTRACT(EPOCH FROM " + newest + ")";
            case TRINO -> "date_diff('second', " + newest + ", current_timestamp)";
            case MYSQL, DORIS -> "TIMESTAMPDIFF(SECOND, " + newest + ", NOW())";
        };
        return "SELECT COALESCE(" + seconds + ", " + NEVER_LOADED + ")";
    }

    private Zones zones(Function<Age, String> spelling) {
        Function<Age, String> zone = age -> {
            if (!age.count().matches("\\d{1,9}") || !SECONDS.containsKey(age.period())) {
                throw new Unconvertible(age.count() + " " + age.period() + " is no number of minutes, hours or days");
            }
            return "when > " + spelling.apply(age);
        };
        return new Zones(
                freshness.warnAfter().map(zone).orElse(""),
                freshness.errorAfter().map(zone).orElse(""));
    }
}
