package dev.assay.engine.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Reads pg_catalog, since information_schema is slow and leaves out materialized views. */
record PostgresCatalogQueries(Dialect dialect, int majorVersion) implements CatalogQueries {
    private static final String USER_SCHEMA =
            "n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', 'gp_toolkit')";
    // Greenplum 6 builds partitions on inheritance, and names them after their parent.
    private static final String OLD_PARTITION =
            "(c.relname ~ '_[0-9]+_prt_' AND c.oid IN (SELECT inhrelid FROM pg_inherits))";

    @Override
    public String server() {
        return """
                SELECT COALESCE('Greenplum ' || substring(version() FROM 'Greenplum Database ([^ )]+)'),
                  'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1)), current_schema()""";
    }

    @Override
    public Optional<String> searchPath() {
        return Optional.of("SELECT unnest(current_schemas(false))");
    }

    @Override
    public Optional<String> indexedColumns(String database, String table) {
        return Optional.of("""
                SELECT a.attname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_index i ON i.indrelid = c.oid AND i.indisvalid AND i.indpred IS NULL
                JOIN pg_class x ON x.oid = i.indexrelid JOIN pg_am m ON m.oid = x.relam AND m.amname = 'btree'
                JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = i.indkey[0]
                WHERE\s""" + among(database, List.of(table)));
    }

    @Override
    public String grants() {
        return """
                SELECT 'GRANT CREATE ON schema' FROM pg_namespace n
                WHERE %1$s AND has_schema_privilege(n.oid, 'CREATE')
                UNION ALL
                SELECT 'GRANT UPDATE ON table' FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE %1$s AND c.relkind IN ('r', 'p', 'v', 'f')
                  AND (has_table_privilege(c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE'))
                LIMIT 1""".formatted(USER_SCHEMA);
    }

    @Override
    public String databases() {
        return "SELECT n.nspname FROM pg_namespace n WHERE " + USER_SCHEMA
                + " AND has_schema_privilege(n.oid, 'USAGE')";
    }

    @Override
    public String tables(String database, Collection<String> tables) {
        // A table's constraints do not cover the rows of tables that inherit from it.
        return """
                SELECT c.relname, c.relkind IN ('v', 'm'), c.relkind = 'p' OR (c.relkind = 'r' AND NOT c.relhassubclass),
                  CASE WHEN c.reltuples >= 0 AND c.relkind <> 'v' THEN CAST(c.reltuples AS bigint) END
                FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE\s""" + among(database, tables);
    }

    @Override
    public String columns(String database, Collection<String> tables) {
        return """
                SELECT c.relname, a.attname, format_type(CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END, NULL),
                  format_type(a.atttypid, a.atttypmod), NOT a.attnotnull,
                  COALESCE(%s AND t.typname IN ('text', 'varchar', 'bpchar'), FALSE)
                FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
                JOIN pg_type t ON t.oid = a.atttypid
                LEFT JOIN pg_collation l ON l.oid = a.attcollation
                WHERE %s
                ORDER BY a.attnum""".formatted(majorVersion < 12 ? "TRUE" : "l.collisdeterministic", among(database, tables));
    }

    @Override
    public String uniqueKeys(String database, Collection<String> tables) {
        return """
                SELECT c.relname, CAST(i.indexrelid AS text), i.indisprimary, a.attname
                FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_index i ON i.indrelid = c.oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL
                CROSS JOIN generate_series(0, %s - 1) AS part
                LEFT JOIN pg_attribute a
                  ON a.attrelid = c.oid AND a.attnum = i.indkey[part] AND a.attcollation = i.indcollation[part]
                WHERE %s
                ORDER BY part""".formatted(majorVersion < 11 ? "i.indnatts" : "i.indnkeyatts", among(database, tables));
    }

    // A partition can be named, but a listing shows only its parent, and only what the account may read.
    private String among(String database, Collection<String> tables) {
        String partition = majorVersion < 10 ? OLD_PARTITION : "c.relispartition";
        String which = tables.isEmpty()
                ? "NOT " + partition + " AND has_any_column_privilege(c.oid, 'SELECT')"
                : tables.stream().map(dialect::literal).collect(joining(", ", "c.relname IN (", ")"));
        return "c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname = " + dialect.literal(database) + " AND " + which;
    }
}
