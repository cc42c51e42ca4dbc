package dev.assay.engine.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.function.UnaryOperator;

/** The SQL that engines with the standard catalog tables share. */
final class InformationSchema {
    private InformationSchema() {}

    /** A query for {@link CatalogQueries#columns}. All arguments are SQL. */
    static String columns(String type, String declaredType, String condition) {
        return """
                SELECT table_name, column_name, %s, %s, is_nullable = 'YES', FALSE
                FROM information_schema.columns
                WHERE %s
                ORDER BY ordinal_position""".formatted(type, declaredType, condition);
    }

    /** Some tables of a database, or all if none is named. {@code literal} spells a name. */
    static String among(String database, Collection<String> tables, UnaryOperator<String> literal) {
        String schema = "table_schema = " + literal.apply(database);
        return tables.isEmpty()
                ? schema
                : tables.stream().map(literal).collect(joining(", ", schema + " AND table_name IN (", ")"));
    }
}
