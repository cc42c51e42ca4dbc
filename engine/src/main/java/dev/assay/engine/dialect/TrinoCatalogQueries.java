package dev.assay.engine.dialect;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Reads the information_schema of the session's catalog, in which every name is in lower case. */
record TrinoCatalogQueries(Dialect dialect) implements CatalogQueries {
    @Override
    public String server() {
        return """
                SELECT 'Trino ' || version(), MAX(schema_name) FROM information_schema.schemata
                WHERE schema_name = current_schema""";
    }

    @Override
    public String grants() {
        // Access is decided by a plugin, whose rules no table shows.
        return "";
    }

    @Override
    public String databases() {
        return "SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN ('information_schema', 'system')";
    }

    @Override
    public String tables(String database, Collection<String> tables) {
        return "SELECT table_name, table_type = 'VIEW', FALSE, NULL FROM information_schema.tables WHERE "
                + among(database, tables);
    }

    @Override
    public String columns(String database, Collection<String> tables) {
        String type = "regexp_replace(regexp_replace(data_type, '(?s)^(array|map|row)[(].*', '$1'), '[(][0-9, ]+[)]')";
        return InformationSchema.columns(type, "data_type", among(database, tables));
    }

    @Override
    public Optional<String> indexedColumns(String database, String table) {
        // A Hive table's partition columns serve as an index: the metastore lists their values, and finds their files.
        return Optional.of("SELECT column_name FROM information_schema.columns WHERE extra_info = 'partition key' AND "
                + among(database, List.of(table)));
    }

    private String among(String database, Collection<String> tables) {
        return InformationSchema.among(database, tables, name -> dialect.literal(dialect.fold(name)));
    }
}
