package dev.assay.cli.up;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The database server that lives in the state directory and listens on loopback. */
record PrivateDatabase(StateDirectory state, Secrets secrets, int port, List<String> tuning) {
    static final String FOLDER = "db";
    static final List<String> SMALL = List.of("--innodb-buffer-pool-size=256M");
    /** Present until a master has served from this database. */
    private static final String UNUSED_FILE = "unused";

    private static final String ACCOUNTS_FILE = "secrets/db-accounts.sql";

    /** Runs at each start, before the server listens, so the passwordless root of a new server is never reachable. */
    private static final String ACCOUNTS = """
            DROP USER IF EXISTS 'root'@'localhost';
            CREATE DATABASE IF NOT EXISTS assay CHARACTER SET utf8mb4;
            CREATE USER IF NOT EXISTS 'assay'@'127.0.0.1' IDENTIFIED BY '%1$s';
            ALTER USER 'assay'@'127.0.0.1' IDENTIFIED BY '%1$s';
            GRANT ALL ON assay.* TO 'assay'@'127.0.0.1';
            CREATE USER IF NOT EXISTS 'admin'@'127.0.0.1' IDENTIFIED BY '%2$s';
            ALTER USER 'admin'@'127.0.0.1' IDENTIFIED BY '%2$s';
            GRANT ALL ON *.* TO 'admin'@'127.0.0.1' WITH GRANT OPTION;""";

    PrivateDatabase(StateDirectory state, Secrets secrets, int port) {
        this(state, secrets, port, SMALL);
    }

    DatabaseAccount metadata() {
        return metadata(port, secrets.metadataPassword());
    }

    static DatabaseAccount metadata(int port, String password) {
        return new DatabaseAccount(Addresses.LOOPBACK, port, "assay", "assay", password);
    }

    DatabaseAccount admin() {
        return new DatabaseAccount(Addresses.LOOPBACK, port, "", "admin", secrets.databaseAdminPassword());
    }

    /** Makes the data folder if there is none, and waits until the server answers. */
    void start(Supervisor supervisor, Map<String, String> environment, PrintWriter progress)
            throws IOException, InterruptedException {
        DatabaseServer server = DatabaseServer.find(Home.find(), kind(), environment);
        if (kind().isEmpty()) {
            progress.println("Creating a database in " + state.root() + " with " + server.program());
            create(server, supervisor);
        }
        state.write(StoredDatabase.PORT_FILE, Integer.toString(port));
        supervisor.awaitReady(
                List.of(supervisor.start(Supervisor.Tier.DATABASE, program(server, Environments.system(environment)))));
    }

    /** The kind of server that made the data. Neither can open the other's. */
    Optional<DatabaseServer.Kind> kind() {
        return kindIn(state.root());
    }

    static Optional<DatabaseServer.Kind> kindIn(Path directory) {
        Path data = directory.resolve(FOLDER);
        if (!Files.exists(data)) {
            return Optional.empty();
        }
        return Optional.of(
                Files.exists(data.resolve("mysql.ibd")) ? DatabaseServer.Kind.MYSQL : DatabaseServer.Kind.MARIADB);
    }

    /** The folder gets its name only when it is complete, so an interrupted first start leaves no broken one. */
    void create(DatabaseServer server, Supervisor supervisor) throws IOException, InterruptedException {
        Path draft = state.resolve(FOLDER + ".new");
        StateDirectory.deleteTree(draft);
        StateDirectory.createPrivateFolder(draft);
        Path log = state.log("db");
        supervisor.runToEnd(
                server.initialization(draft, state.resolve("tmp"))
                        .redirectErrorStream(true)
                        .redirectOutput(Redirect.appendTo(log.toFile())),
                "set up the database",
                log);
        Files.createFile(draft.resolve(UNUSED_FILE));
        Files.move(draft, state.resolve(FOLDER), ATOMIC_MOVE);
    }

    Program program(DatabaseServer server, Map<String, String> environment) throws IOException {
        state.write(ACCOUNTS_FILE, ACCOUNTS.formatted(secrets.metadataPassword(), secrets.databaseAdminPassword()));
        List<String> command = server.command(state.resolve(FOLDER), state.resolve("tmp"));
        command.addAll(List.of(
                "--bind-address=" + Addresses.LOOPBACK,
                "--port=" + port,
                // Relative to the data folder, since a socket's path may have only about 100 bytes.
                "--socket=db.sock",
                "--pid-file=db.pid",
                "--init-file=" + state.resolve(ACCOUNTS_FILE)));
        command.addAll(tuning);
        return new Program("db", List.copyOf(command), environment, this::answers, Duration.ofSeconds(60));
    }

    /** MySQL cannot roll back a migration, so half a schema from an interrupted first start would block all others. */
    void emptyIfUnused() throws SQLException {
        if (Files.exists(state.resolve(FOLDER).resolve(UNUSED_FILE))) {
            try (Connection connection = admin().connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("DROP DATABASE assay");
                statement.execute("CREATE DATABASE assay CHARACTER SET utf8mb4");
            }
        }
    }

    void markUsed() throws IOException {
        Files.deleteIfExists(state.resolve(FOLDER).resolve(UNUSED_FILE));
    }

    private boolean answers() {
        try {
            admin().connect().close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}
