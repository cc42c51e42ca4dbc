package dev.assay.testkit;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A real database server, reached as an administrator. {@code bin/test} starts them and sets their variables. */
public enum TestServer {
    /** MariaDB or MySQL. */
    MYSQL("ASSAY_TEST_MYSQL_URL"),
    POSTGRES("ASSAY_TEST_POSTGRES_URL"),
    /** Over plain HTTP. A database is a schema in the catalog {@code iceberg}; there is also a catalog {@code hive}. */
    TRINO("ASSAY_TEST_TRINO_URL");

    private final String variable;

    TestServer(String variable) {
        this.variable = variable;
    }

    /** The scheme of the server's URL, which may name a relative: starrocks or doris, or greenplum. */
    public String product() {
        return address().getScheme();
    }

    public String host() {
        return address().getHost();
    }

    public int port() {
        return address().getPort();
    }

    public String user() {
        return address().getUserInfo().split(":", 2)[0];
    }

    /** The password on {@link #port}, where Trino takes none. */
    public String password() {
        return this == TRINO ? "" : secret();
    }

    String secret() {
        return address().getUserInfo().replaceFirst("^[^:]*:?", "");
    }

    /** Creates an empty database with a name of its own. Closing it drops it. */
    public TestDatabase createDatabase() {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        administer(
                switch (this) {
                    case MYSQL ->
                        "CREATE DATABASE " + name + (product().equals("mysql") ? " CHARACTER SET utf8mb4" : "");
                    case POSTGRES -> "CREATE DATABASE " + name;
                    case TRINO -> "CREATE SCHEMA " + name;
                });
        return new TestDatabase(this, name);
    }

    void drop(String database) {
        administer(
                switch (this) {
                    case MYSQL -> "DROP DATABASE " + database;
                    case POSTGRES ->
                        "DROP DATABASE " + database + (product().equals("greenplum") ? "" : " WITH (FORCE)");
                    case TRINO -> "DROP SCHEMA " + database + " CASCADE";
                });
    }

    void administer(String... statements) {
        execute(this == POSTGRES ? "postgres" : "", statements);
    }

    void execute(String database, String... statements) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(this + " refused a test's SQL: " + e.getMessage(), e);
        }
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(database), user(), password());
    }

    String jdbcUrl(String database) {
        String server = "://" + host() + ":" + port() + "/";
        return switch (this) {
            case MYSQL ->
                "jdbc:mariadb" + server + database + "?allowPublicKeyRetrieval=true&jdbcCompliantTruncation="
                        + product().equals("mysql");
            case POSTGRES -> "jdbc:postgresql" + server + database;
            case TRINO -> "jdbc:trino" + server + "iceberg/" + database + "?timezone=UTC";
        };
    }

    private URI address() {
        String url = System.getenv(variable);
        if (url == null) {
            throw new IllegalStateException(variable + " is not set: run the tests with bin/test");
        }
        return URI.create(url);
    }
}
