package dev.assay.engine.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.function.UnaryOperator;

/** Conditions on the standard catalog tables. */
final class InformationSchema {
    private InformationSchema() {}

    /** Some tables of a database, or all if none is named. {@code literal} spells a name. */
    static String among(String database, Collection<String> tables, UnaryOperator<String> literal) {
        String schema = "table_schema = " + literal.apply(database);
        return tables.isEmpty()
                ? schema
                : tables.stream().map(literal).collect(joining(", ", schema + " AND table_name IN (", ")"));
    }
}
