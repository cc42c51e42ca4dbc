package dev.assay.e2e.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A MariaDB or MySQL server of the test's own, with one database. */
public record Database(Node node, String name, String password) {
    public static final String USER = "tester";

    // The test suite's own recipe makes the data folder. It prints the server's command, which then starts a child
    // here.
    private static final String SET_UP = """
            set -e; scratch=$1; . "$2/bin/lib/test-servers.sh"; trap stop_servers EXIT; start_mysql "$3"
            echo "$password"; tr '\\0' '\\n' <"/proc/${servers[0]}/cmdline" | tail -n +2""";

    public static Database start(String name, Path root, Path directory, String program, String... flags)
            throws IOException {
        Path scratch = Files.createDirectory(directory.resolve(name));
        List<String> lines = Host.run(
                        Map.of(), "bash", "-c", SET_UP, "bash", scratch.toString(), root.toString(), program)
                .lines()
                .toList();
        int port = Host.freePort();
        List<String> command = new ArrayList<>(List.of(program));
        lines.stream()
                .skip(1)
                .filter(flag -> !flag.matches("--(init-file|port)=.*"))
                .forEach(command::add);
        command.add("--port=" + port);
        command.addAll(List.of(flags));
        return new Database(new Node(name, port, directory, command, Map.of()), name, lines.get(0));
    }

    public void create() {
        awaitUp();
        try (Connection connection = connect("");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void awaitUp() {
        Host.require(name + " answers", () -> {
            try (Connection connection = connect("")) {
                return connection.isValid(5);
            } catch (SQLException e) {
                return false;
            }
        });
    }

    public void execute(String... statements) {
        try (Connection connection = connect(name);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Keeps others from a table for as long as {@code meanwhile} takes. */
    void lockDuring(String table, Runnable meanwhile) {
        try (Connection connection = connect(name);
                Statement statement = connection.createStatement()) {
            statement.execute("LOCK TABLES " + table + " WRITE");
            meanwhile.run();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column of each row, as text. */
    public List<String> column(String query) {
        try (Connection connection = connect(name);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    long count(String fromWhere) {
        return Long.parseLong(column("SELECT COUNT(*) FROM " + fromWhere).get(0));
    }

    private Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:" + node.port() + "/" + database + "?allowPublicKeyRetrieval=true",
                USER,
                password);
    }
}
