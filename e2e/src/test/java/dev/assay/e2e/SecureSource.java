package dev.assay.e2e;

import dev.assay.testkit.SecureTrino;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.UUID;

/** A database for one test on a server with TLS, whose certificate a private authority signed for 127.0.0.1. */
record SecureSource(TestServer engine, String name, int port, String user, String password, String authority)
        implements AutoCloseable {
    static SecureSource create(TestServer engine) throws IOException, SQLException {
        if (engine == TestServer.TRINO) {
            String name = engine.createDatabase().name();
            return new SecureSource(
                    engine, name, SecureTrino.port(), engine.user(), SecureTrino.password(), SecureTrino.authority());
        }
        String name = "secure_" + UUID.randomUUID().toString().substring(0, 8);
        SecureSource source = new SecureSource(
                engine,
                name,
                server(engine).getPort(),
                name,
                "口令-" + UUID.randomUUID(),
                Files.readString(Path.of(variable("ASSAY_TEST_TLS_AUTHORITY"))));
        if (engine == TestServer.MYSQL) {
            source.administer(
                    "",
                    "CREATE DATABASE " + name + " CHARACTER SET gbk",
                    "CREATE USER " + name + " IDENTIFIED BY '" + source.password + "' REQUIRE SSL",
                    "GRANT SELECT ON " + name + ".* TO " + name);
        } else {
            source.administer(
                    "postgres",
                    "CREATE DATABASE " + name,
                    "CREATE USER " + name + " PASSWORD '" + source.password + "' IN ROLE pg_read_all_data");
        }
        return source;
    }

    String catalog() {
        return new TestDatabase(engine, name).catalog();
    }

    String schema() {
        return new TestDatabase(engine, name).schema();
    }

    /** Runs standard SQL, in which names are in double quotes and a timestamp has no zone. */
    void execute(String... statements) throws SQLException {
        for (String sql : statements) {
            switch (engine) {
                case TRINO -> new TestDatabase(engine, name).execute(sql);
                case MYSQL -> administer(name, sql.replace('"', '`').replace("TIMESTAMP(", "DATETIME("));
                case POSTGRES -> administer(name, sql);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        switch (engine) {
            case TRINO -> new TestDatabase(engine, name).close();
            case MYSQL -> administer("", "DROP DATABASE " + name, "DROP USER " + name);
            case POSTGRES -> administer("postgres", "DROP DATABASE " + name + " WITH (FORCE)", "DROP USER " + name);
        }
    }

    private void administer(String database, String... statements) throws SQLException {
        String[] account = server(engine).getUserInfo().split(":", 2);
        String url = (engine == TestServer.MYSQL
                        ? "jdbc:mariadb://127.0.0.1:%d/%s?sslMode=trust"
                        : "jdbc:postgresql://127.0.0.1:%d/%s")
                .formatted(port, database);
        try (Connection connection = DriverManager.getConnection(url, account[0], account[1]);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static URI server(TestServer engine) {
        return URI.create(variable("ASSAY_TEST_TLS_" + engine + "_URL"));
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), name + " is not set: run the tests with bin/test");
    }
}
