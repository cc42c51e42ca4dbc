package dev.assay.testkit;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A database that lives for one test or one suite. */
public record TestDatabase(TestServer server, String name) implements AutoCloseable {
    /** A source's {@code catalog}: none on MySQL, this database on PostgreSQL, {@code iceberg} on Trino. */
    public String catalog() {
        return switch (server) {
            case MYSQL -> "";
            case POSTGRES -> name;
            case TRINO -> "iceberg";
        };
    }

    /** The "db" in which bare table names are: this database, or its schema {@code public} on PostgreSQL. */
    public String schema() {
        return server == TestServer.POSTGRES ? "public" : name;
    }

    public Connection connect() throws SQLException {
        return server.connect(name);
    }

    public void execute(String... statements) {
        server.execute(name, statements);
    }

    /** The first column of each row, as text. */
    public List<String> column(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(server + " refused a test's query: " + e.getMessage(), e);
        }
    }

    public double number(String query) {
        return Double.parseDouble(column(query).get(0));
    }

    /** The variables that make a master or a monitor keep its metadata here. */
    public Map<String, String> asMetadataEnvironment() {
        return Map.of(
                "ASSAY_DB_URL", "mysql://" + server.host() + ":" + server.port() + "/" + name,
                "ASSAY_DB_USER", server.user(),
                "ASSAY_DB_PASSWORD", server.password());
    }

    @Override
    public void close() {
        server.drop(name);
    }
}
