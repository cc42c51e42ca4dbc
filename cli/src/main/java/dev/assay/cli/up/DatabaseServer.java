package dev.assay.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code mariadbd} or {@code mysqld} program, and the ways in which the two differ. */
record DatabaseServer(Path program, Kind kind) {
    enum Kind {
        MARIADB,
        MYSQL
    }

    /** Finds or fetches a server, of the kind that made the data if there is any. */
    static DatabaseServer find(Home home, Optional<Kind> needed, Map<String, String> environment)
            throws IOException, InterruptedException {
        String path = environment.getOrDefault("ASSAY_DB_PROGRAM", "");
        if (path.isEmpty()) {
            path = output(home.provide().toString(), provided(needed))
                    .orElseThrow(() -> new CommandFailure(
                            "there is no database server. Install one as above, or set ASSAY_DB_URL"));
        } else if (!Files.isExecutable(Path.of(path))) {
            throw new CommandFailure("ASSAY_DB_PROGRAM: " + path + " is not a program");
        }
        Path program = Path.of(path).toRealPath();
        String version = output(program.toString(), "--no-defaults", "--version")
                .orElseThrow(() -> new CommandFailure(program + " does not run"));
        Kind kind = version.contains("MariaDB") ? Kind.MARIADB : Kind.MYSQL;
        if (needed.isPresent() && needed.get() != kind) {
            throw new CommandFailure(
                    "the data in --dir was made by " + needed.get() + ", which " + program + " is not");
        }
        return new DatabaseServer(program, kind);
    }

    /**
     * How to install a server, if {@link #find} would have to fetch one.
     *
     * @throws CommandFailure if it could not even try
     */
    static Optional<String> adviceIfFetched(Home home, Optional<Kind> needed, Map<String, String> environment)
            throws IOException, InterruptedException {
        if (!environment.getOrDefault("ASSAY_DB_PROGRAM", "").isEmpty()) {
            return Optional.empty();
        }
        Process provide = new ProcessBuilder(home.provide().toString(), "--dry-run", provided(needed))
                .redirectErrorStream(true)
                .start();
        String advice = new String(provide.getInputStream().readAllBytes(), UTF_8).strip();
        return switch (provide.waitFor()) {
            case 0 -> Optional.empty();
            case 1 -> Optional.of(advice);
            default ->
                throw new CommandFailure("there is no MariaDB or MySQL server. Set ASSAY_DB_URL, or else, " + advice);
        };
    }

    private static String provided(Optional<Kind> needed) {
        return needed.map(kind -> kind == Kind.MARIADB ? "mariadb" : "mysql").orElse("database");
    }

    /** The command with the flags that both setting up and serving need. */
    List<String> command(Path data, Path temporary) {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--no-defaults",
                "--tmpdir=" + temporary,
                "--basedir=" + base(),
                "--datadir=" + data,
                "--character-set-server=utf8mb4",
                "--skip-name-resolve"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--user=root");
        }
        command.addAll(
                switch (kind) {
                    case MARIADB -> List.of("--innodb-log-file-size=32M", "--lc-messages-dir=" + scripts());
                    case MYSQL -> List.of("--loose-mysqlx=OFF", "--skip-log-bin", "--performance-schema=OFF");
                });
        return command;
    }

    /** The step that fills an empty data folder. */
    ProcessBuilder initialization(Path data, Path temporary) throws IOException {
        List<String> command = command(data, temporary);
        if (kind == Kind.MYSQL) {
            command.add("--initialize-insecure");
            return new ProcessBuilder(command);
        }
        // mariadb-install-db does the same, but needs the client's programs and breaks on a space in a path.
        StringBuilder script =
                new StringBuilder("CREATE DATABASE IF NOT EXISTS mysql;\nUSE mysql;\nSET @auth_root_socket='root';\n");
        for (String part : List.of("system_tables", "performance_tables", "system_tables_data")) {
            script.append(Files.readString(script(scripts(), part).orElseThrow()));
        }
        command.add("--bootstrap");
        return new ProcessBuilder(command)
                .redirectInput(Files.writeString(temporary.resolve("bootstrap.sql"), script)
                        .toFile());
    }

    private Path base() {
        return program.resolve("../..").normalize();
    }

    private Path scripts() {
        return Stream.of("share/mariadb", "share/mysql", "share")
                .map(base()::resolve)
                .filter(folder -> script(folder, "system_tables").isPresent())
                .findFirst()
                .orElseThrow(() -> new CommandFailure("MariaDB's set-up scripts are not under " + base() + "/share"));
    }

    private static Optional<Path> script(Path folder, String part) {
        return Stream.of("mariadb_", "mysql_")
                .map(prefix -> folder.resolve(prefix + part + ".sql"))
                .filter(Files::exists)
                .findFirst();
    }

    private static Optional<String> output(String... command) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        return process.waitFor() == 0 ? Optional.of(output) : Optional.empty();
    }
}
