package dev.assay.cli.dbt;

import java.util.Optional;

/**
 * How old a source's newest row may be.
 *
 * @param field a column or an expression
 * @param query stands in for the field and the filter, unless it is empty
 */
record Freshness(String field, String query, String filter, Optional<Age> warnAfter, Optional<Age> errorAfter) {
    /** A number of minutes, hours or days. */
    record Age(String count, String period) {}

    /** Empty if the source has no limit. Newer versions of dbt keep the settings under {@code config} too. */
    static Optional<Freshness> read(Json source) {
        Json config = source.get("config");
        return read(source.get("freshness"), source).or(() -> read(config.get("freshness"), source));
    }

    private static Optional<Freshness> read(Json limits, Json source) {
        Json config = source.get("config");
        return Optional.of(new Freshness(
                        source.get("loaded_at_field")
                                .or(config.get("loaded_at_field"))
                                .text()
                                .strip(),
                        source.get("loaded_at_query")
                                .or(config.get("loaded_at_query"))
                                .text()
                                .strip(),
                        limits.get("filter").text().strip(),
                        age(limits.get("warn_after")),
                        age(limits.get("error_after"))))
                .filter(read ->
                        read.warnAfter().isPresent() || read.errorAfter().isPresent());
    }

    private static Optional<Age> age(Json limit) {
        return Optional.of(
                        new Age(limit.get("count").text(), limit.get("period").text()))
                .filter(age -> !age.count().isEmpty() && !age.period().isEmpty());
    }
}
