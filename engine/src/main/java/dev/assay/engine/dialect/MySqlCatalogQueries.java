package dev.assay.engine.dialect;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Reads the information_schema of MySQL or MariaDB. */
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
        return InformationSchema.columns("data_type", "column_type", among(database, tables));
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
        return tables.size() == 1
                ? "table_schema = %s AND table_name = %s"
                        .formatted(
                                dialect.literal(database),
                                dialect.literal(tables.iterator().next()))
                : InformationSchema.among(database, tables, dialect::literal);
    }
}
