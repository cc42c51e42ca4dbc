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
    POSTGRES("ASSAY_TEST_POSTGRES_URL");

    private final String variable;

    TestServer(String variable) {
        this.variable = variable;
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

    public String password() {
        return address().getUserInfo().split(":", 2)[1];
    }

    /** Creates an empty database with a name of its own. Closing it drops it. */
    public TestDatabase createDatabase() {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        administer("CREATE DATABASE " + name + (this == MYSQL ? " CHARACTER SET utf8mb4" : ""));
        return new TestDatabase(this, name);
    }

    void administer(String... statements) {
        execute(this == MYSQL ? "" : "postgres", statements);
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
        String location = "://" + host() + ":" + port() + "/" + database;
        return switch (this) {
            case MYSQL -> "jdbc:mariadb" + location + "?allowPublicKeyRetrieval=true";
            case POSTGRES -> "jdbc:postgresql" + location;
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
