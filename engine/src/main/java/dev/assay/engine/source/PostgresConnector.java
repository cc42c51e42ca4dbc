package dev.assay.engine.source;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.PostgresDialect;
import dev.assay.engine.source.SourceException.Kind;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL and Greenplum. Each statement has its own transaction and settings, so that nothing leaks through a pooler. */
final class PostgresConnector implements Connector {
    private static final Dialect DIALECT = new PostgresDialect();

    private final SourceSettings settings;
    private final Failures failures;

    PostgresConnector(SourceSettings settings) {
        this.settings = settings;
        this.failures = new Failures(settings);
    }

    @Override
    public Connection connect() throws SQLException {
        Properties options = options();
        if (settings.tls() != TlsMode.VERIFY) {
            return login(options);
        }
        if (settings.caCertificate().isEmpty()) {
            options.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
            return login(options);
        }
        return CertificateFile.lend(settings, path -> {
            options.setProperty("sslrootcert", path);
            return login(options);
        });
    }

    private Properties options() {
        Properties options = new Properties();
        options.setProperty("user", settings.user());
        options.setProperty("password", settings.password());
        options.setProperty(
                "sslmode",
                switch (settings.tls()) {
                    case DISABLED -> "disable";
                    case PREFERRED -> "prefer";
                    case REQUIRED -> "require";
                    case VERIFY -> "verify-full";
                });
        // The machine's own client certificate and Kerberos ticket are not the source's to use.
        options.setProperty("sslcert", "");
        options.setProperty("sslkey", "");
        options.setProperty("gssEncMode", "disable");
        options.setProperty("jaasLogin", "false");
        options.setProperty("ApplicationName", "assay");
        options.setProperty("assumeMinServerVersion", "9.4");
        options.setProperty("tcpKeepAlive", "true");
        options.setProperty("connectTimeout", String.valueOf(CONNECT_TIMEOUT.toSeconds()));
        options.setProperty("socketTimeout", String.valueOf(CONNECT_TIMEOUT.toSeconds()));
        return options;
    }

    private Connection login(Properties options) throws SQLException {
        String catalog = settings.catalog().isEmpty() ? "postgres" : settings.catalog();
        String url =
                "jdbc:postgresql://" + settings.address() + "/" + URLEncoder.encode(catalog, StandardCharsets.UTF_8);
        Connection connection = requireNonNull(new Driver().connect(url, options));
        connection.setNetworkTimeout(
                Runnable::run, (int) settings.queryTimeout().plus(SILENCE_GRACE).toMillis());
        connection.setAutoCommit(false);
        return connection;
    }

    @Override
    public Dialect dialect(Connection connection) throws SQLException {
        return new PostgresDialect(connection.getMetaData().getDatabaseMajorVersion());
    }

    @Override
    public void begin(Connection connection, String database, @Nullable ZoneId zone, int wantedRows)
            throws SQLException {
        long millis = settings.queryTimeout().toMillis();
        List<String> commands = new ArrayList<>(List.of(
                "SET TRANSACTION READ ONLY",
                "SET LOCAL statement_timeout = " + millis,
                "SET LOCAL standard_conforming_strings = on",
                // The driver would otherwise give the session the zone of this machine.
                "SET LOCAL TIME ZONE " + zoneName(zone == null ? ZoneOffset.UTC : zone)));
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version >= 10) {
            commands.add("SET LOCAL idle_in_transaction_session_timeout = " + (millis + SILENCE_GRACE.toMillis()));
        }
        if (version >= 11) {
            // Compiling hundreds of aggregates takes longer than running them, and cannot be interrupted.
            commands.add("SET LOCAL jit = off");
        }
        if (!database.isEmpty()) {
            // The server passes over a schema that does not exist, so PUBLIC finds public as it would in SQL.
            commands.add("SET LOCAL search_path = %s, %s, public"
                    .formatted(DIALECT.quote(database), DIALECT.quote(DIALECT.fold(database))));
        }
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(String.join("; ", commands));
        }
    }

    // As a name, an offset would be read with its sign reversed.
    private static String zoneName(ZoneId zone) {
        return zone instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : DIALECT.literal(zone.getId());
    }

    @Override
    public void end(Connection connection) throws SQLException {
        connection.rollback();
    }

    @Override
    public SourceException explain(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        String detail = String.valueOf(server == null ? failure.getMessage() : server.getMessage());
        String state = String.valueOf(failure.getSQLState());
        if (detail.contains("server does not support SSL")) {
            return failures.tlsUnavailable();
        } else if (detail.contains("could not be verified")) {
            return failures.untrusted(detail);
        } else if (state.startsWith("28") || (state.equals("08004") && server == null)) {
            return failures.loginRefused(detail);
        } else if (state.equals("3D000")
                || (state.equals("42501") && server != null && "FATAL".equals(server.getSeverity()))) {
            return failures.unusableDatabase(detail);
        } else if (state.equals("57014")) {
            return SourceException.timedOut(settings.queryTimeout());
        } else if (state.matches("08...|57P..|40...|53300|55P03|25P03")) {
            return failures.connection(failure, detail);
        } else if (server == null) {
            return failures.of(Kind.INTERNAL, detail);
        } else if (state.startsWith("53")) {
            return failures.outOfResources(detail);
        }
        String hinted = server.getHint() == null ? detail : detail + ". " + server.getHint();
        return state.startsWith("22") ? failures.badValue(hinted) : failures.of(Kind.QUERY, hinted);
    }

    @Override
    public boolean isFull(SQLException failure) {
        return "53300".equals(failure.getSQLState());
    }
}
