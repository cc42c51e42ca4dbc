package dev.assay.engine.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

record MySqlCatalogQueries(Dialect dialect, boolean mariaDb) implements CatalogQueries {
    @Override
    public String server() {
        return mariaDb
                ? "SELECT CONCAT('MariaDB ', SUBSTRING_INDEX(VERSION(), '-', 1)), DATABASE()"
                : "SELECT CONCAT('MySQL ', VERSION()), DATABASE()";
    }

    @Override
    public Optional<String> indexedColumns(String database, String table) {
        return Optional.of("SELECT column_name FROM information_schema.statistics"
                + " WHERE seq_in_index = 1 AND index_type = 'BTREE' AND " + among(database, List.of(table)));
    }

    @Override
    public String grants() {
        // Unlike the catalog's tables of privileges, this includes those that come through a role.
        return "SHOW GRANTS";
    }

    @Override
    public String databases() {
        return """
                SELECT schema_name FROM information_schema.schemata
                WHERE schema_name NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')""";
    }

    @Override
    public String tables(String database, Collection<String> tables) {
        return """
                SELECT table_name, table_type LIKE '%VIEW', engine IN ('InnoDB', 'MyISAM', 'Aria', 'MEMORY'), table_rows
                FROM information_schema.tables
                WHERE table_type NOT IN ('SEQUENCE', 'TEMPORARY') AND\s""" + among(database, tables);
    }

    @Override
    public String columns(String database, Collection<String> tables) {
        return """
                SELECT table_name, column_name, data_type, column_type, is_nullable = 'YES', FALSE
                FROM information_schema.columns
                WHERE %s
                ORDER BY ordinal_position""".formatted(among(database, tables));
    }

    @Override
    public String uniqueKeys(String database, Collection<String> tables) {
        return """
                SELECT table_name, index_name, index_name = 'PRIMARY', column_name
                FROM information_schema.statistics
                WHERE non_unique = 0 AND %s
                ORDER BY seq_in_index""".formatted(among(database, tables));
    }

    // With one name the server opens that table alone, not every table of the database.
    private String among(String database, Collection<String> tables) {
        String schema = "table_schema = " + dialect.literal(database);
        String names = tables.stream().map(dialect::literal).collect(joining(", "));
        return switch (tables.size()) {
            case 0 -> schema;
            case 1 -> schema + " AND table_name = " + names;
            default -> schema + " AND table_name IN (" + names + ")";
        };
    }
}
