package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.up.ScratchDatabase;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.source.SourceSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/** A database of the benchmark's own, on a server that may hold others. Closing it drops it. */
final class BenchDatabase implements AutoCloseable {
    private final SourceSettings settings;
    private final String name;
    private final AtomicBoolean dropped = new AtomicBoolean();

    private BenchDatabase(SourceSettings settings, String name) {
        this.settings = settings;
        this.name = name;
    }

    /** What a benchmark does with its database. */
    interface Work {
        void run(BenchDatabase database) throws SQLException;
    }

    /** Works in a new database on the server of a URL or, if that is empty, on a private one. */
    static void use(String url, PrintWriter progress, Work work) throws IOException, InterruptedException {
        if (!url.isEmpty()) {
            use(url, database -> {
                Signals.closeOnExit(database, progress);
                work.run(database);
            });
            return;
        }
        try (ScratchDatabase scratch = new ScratchDatabase(progress)) {
            Signals.closeOnExit(scratch, progress);
            use(scratch.start().toString(), work);
        }
    }

    private static void use(String url, Work work) {
        try (BenchDatabase database = create(url)) {
            work.run(database);
        } catch (SQLException | SourceException e) {
            throw new CommandFailure("the benchmark could not run: " + e.getMessage(), e);
        }
    }

    static BenchDatabase create(String url) throws SQLException {
        String name = "assay_bench_" + UUID.randomUUID().toString().substring(0, 8);
        BenchDatabase database = new BenchDatabase(parse(url, name), name);
        database.administer("CREATE DATABASE " + name + (database.isMySql() ? " CHARACTER SET utf8mb4" : ""));
        return database;
    }

    SourceSettings settings() {
        return settings;
    }

    String url() {
        return url(name);
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), settings.user(), settings.password());
    }

    void execute(List<String> statements) throws SQLException {
        execute(name, statements);
    }

    @Override
    public void close() throws SQLException {
        if (!dropped.getAndSet(true)) {
            administer("DROP DATABASE " + name + (isMySql() ? "" : " WITH (FORCE)"));
        }
    }

    private void administer(String statement) throws SQLException {
        execute(isMySql() ? "" : "postgres", List.of(statement));
    }

    private String url(String database) {
        String location = settings.address() + "/" + database;
        return isMySql()
                ? "jdbc:mariadb://" + location + "?allowPublicKeyRetrieval=true&allowLocalInfile=false"
                : "jdbc:postgresql://" + location;
    }

    private void execute(String database, List<String> statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(database), settings.user(), settings.password());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private boolean isMySql() {
        return settings.engine() == SourceEngine.MYSQL;
    }

    private static SourceSettings parse(String url, String name) {
        // The URL stays out of the message, since it holds a password.
        String problem =
                "--server must look like mysql://USER:PASSWORD@HOST:PORT or postgres://USER:PASSWORD@HOST:PORT";
        try {
            URI server = new URI(url);
            boolean mysql = "mysql".equals(server.getScheme());
            boolean known = mysql || "postgres".equals(server.getScheme());
            if (!known
                    || server.getHost() == null
                    || server.getUserInfo() == null
                    || server.getPath().length() > 1) {
                throw new CommandFailure(problem);
            }
            SourceEngine engine = mysql ? SourceEngine.MYSQL : SourceEngine.POSTGRES;
            String[] login = server.getUserInfo().split(":", 2);
            return SourceSettings.builder(engine, server.getHost())
                    .port(server.getPort() < 0 ? engine.defaultPort() : server.getPort())
                    .user(login[0])
                    .password(login.length > 1 ? login[1] : "")
                    .catalog(mysql ? "" : name)
                    .database(mysql ? name : "public")
                    .build();
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new CommandFailure(problem);
        }
    }
}
