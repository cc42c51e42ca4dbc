package dev.assay.engine.source;

import dev.assay.engine.guard.SqlSyntax;

/** The database engines that Assay can query. A new engine is one entry here, a connector and a dialect. */
public enum SourceEngine {
    /** MySQL and MariaDB. */
    MYSQL(3306),
    POSTGRES(5432);

    private final int defaultPort;

    SourceEngine(int defaultPort) {
        this.defaultPort = defaultPort;
    }

    public int defaultPort() {
        return defaultPort;
    }

    /** The rules by which {@link SqlGuard} reads this engine's SQL. Needs no connection. */
    public SqlSyntax syntax() {
        return switch (this) {
            case MYSQL -> SqlSyntax.MYSQL;
            case POSTGRES -> SqlSyntax.POSTGRES;
        };
    }

    Connector connector(SourceSettings settings) {
        return switch (this) {
            case MYSQL -> new MySqlConnector(settings);
            case POSTGRES -> new PostgresConnector(settings);
        };
    }
}
