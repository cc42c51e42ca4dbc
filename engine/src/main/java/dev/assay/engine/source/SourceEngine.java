package dev.assay.engine.source;

import dev.assay.engine.guard.SqlSyntax;

/** The database engines that Assay can query. A new engine is one entry here, a connector and a dialect. */
public enum SourceEngine {
    /** MySQL and MariaDB. */
    MYSQL(3306),
    /** PostgreSQL and Greenplum. */
    POSTGRES(5432),
    TRINO(8080),
    STARROCKS(9030),
    DORIS(9030);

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
            case TRINO -> SqlSyntax.TRINO;
            case STARROCKS, DORIS -> SqlSyntax.DORIS;
        };
    }

    Connector connector(SourceSettings settings) {
        return switch (this) {
            case MYSQL -> new MySqlConnector(settings);
            case POSTGRES -> new PostgresConnector(settings);
            case TRINO -> new TrinoConnector(settings);
            case STARROCKS, DORIS -> new DorisConnector(settings);
        };
    }
}
