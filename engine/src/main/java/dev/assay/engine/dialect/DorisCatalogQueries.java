package dev.assay.engine.dialect;

import java.util.Collection;
import java.util.regex.Pattern;

/** Reads the information_schema of Doris or StarRocks. A key there may allow repeats, so none is reported. */
record DorisCatalogQueries(Dialect dialect, boolean starRocks) implements CatalogQueries {
    // Doris lists privileges by these names. StarRocks shows only the name of a role.
    private static final Pattern WRITER =
            Pattern.compile("(?i)\\b(admin|load|alter|create|drop)_priv\\b|^GRANT .*'(root|db_admin)'.* TO ");

    @Override
    public String server() {
        // VERSION() gives the version of MySQL that they imitate.
        return starRocks
                ? "SELECT CONCAT('StarRocks ', current_version()), DATABASE()"
                : "SELECT @@version_comment, DATABASE()";
    }

    @Override
    public String grants() {
        return "SHOW GRANTS";
    }

    @Override
    public boolean letsWrite(String grant) {
        return Grants.letsWrite(grant) || WRITER.matcher(grant).find();
    }

    @Override
    public String databases() {
        return """
                SELECT schema_name FROM information_schema.schemata
                WHERE schema_name NOT IN ('information_schema', 'mysql', 'sys', '_statistics_', '__internal_schema')""";
    }

    @Override
    public String tables(String database, Collection<String> tables) {
        return "SELECT table_name, table_type LIKE '%VIEW', FALSE, table_rows FROM information_schema.tables WHERE "
                + among(database, tables);
    }

    @Override
    public String columns(String database, Collection<String> tables) {
        return InformationSchema.columns("LOWER(data_type)", "column_type", among(database, tables));
    }

    private String among(String database, Collection<String> tables) {
        return InformationSchema.among(database, tables, dialect::literal);
    }
}
