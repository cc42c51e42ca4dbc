package dev.assay.engine.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.TrinoDialect;
import dev.assay.engine.source.SourceException.Kind;
import io.trino.jdbc.TrinoConnection;
import io.trino.jdbc.TrinoDriver;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Trino. A connection is only a client's settings: each statement is a few HTTP requests in its own transaction. */
final class TrinoConnector implements Connector {
    private static final Dialect DIALECT = new TrinoDialect();
    private static @Nullable Driver driver;

    private final SourceSettings settings;
    private final Failures failures;
    private final TrinoFailures explanations;
    /** Null until a login has worked. */
    private volatile @Nullable Boolean provenTls;

    TrinoConnector(SourceSettings settings) {
        this.settings = settings;
        this.failures = new Failures(settings);
        this.explanations = new TrinoFailures(settings);
    }

    // All sources share one, since it owns the pool of sockets. A native image cannot make it while it is built.
    private static synchronized Driver driver() {
        if (driver == null) {
            driver = new TrinoDriver();
        }
        return driver;
    }

    @Override
    public Connection connect() throws SQLException {
        Boolean proven = provenTls;
        if (proven != null) {
            return open(proven);
        }
        boolean tls = chooseTls();
        Connection connection = open(tls);
        try {
            requireCatalog(connection);
            connection.rollback();
        } catch (SQLException | SourceException e) {
            connection.close();
            throw e;
        }
        provenTls = tls;
        return connection;
    }

    // The driver would wait and try again on a closed port, and cannot fall back from TLS.
    private boolean chooseTls() throws SQLException {
        boolean secret = !settings.password().isEmpty();
        String onlyOverTls = "Trino takes a password or a token only over TLS";
        if (secret && settings.tls() == TlsMode.DISABLED) {
            throw failures.of(Kind.SETTINGS, onlyOverTls + ": turn TLS on, or leave the password out");
        }
        boolean offered;
        try {
            offered = TlsProbe.speaksTls(settings.host(), settings.port());
        } catch (IOException e) {
            throw new SQLException(e.getMessage(), e);
        }
        if (offered && settings.tls() == TlsMode.DISABLED) {
            throw failures.of(Kind.SETTINGS, settings.address() + " takes only TLS, which this source has disabled");
        } else if (!offered && (settings.tls() == TlsMode.REQUIRED || settings.tls() == TlsMode.VERIFY)) {
            throw failures.tlsUnavailable();
        } else if (!offered && secret) {
            throw failures.of(
                    Kind.SETTINGS,
                    "%s, which %s does not offer: use its TLS port, or leave the password out"
                            .formatted(onlyOverTls, settings.address()));
        }
        return offered;
    }

    private Connection open(boolean tls) throws SQLException {
        Properties options = options(tls);
        if (settings.tls() != TlsMode.VERIFY || settings.caCertificate().isEmpty()) {
            return open(options);
        }
        return CertificateFile.lend(settings, path -> {
            options.setProperty("SSLTrustStorePath", path);
            return open(options);
        });
    }

    private Properties options(boolean tls) {
        if (!isHeaderText(settings.user() + settings.catalog())) {
            throw failures.of(Kind.SETTINGS, "Trino's user and catalog must be ASCII text");
        }
        TrinoOptions trino = settings.trino();
        Properties options = new Properties();
        options.setProperty("user", settings.user());
        options.setProperty("source", trino.source());
        options.setProperty("locale", "en-US");
        options.setProperty("SSL", String.valueOf(tls));
        if (tls) {
            options.setProperty("SSLVerification", settings.tls() == TlsMode.VERIFY ? "FULL" : "NONE");
        }
        if (trino.passwordIsToken() && !settings.password().isEmpty()) {
            // A token that was read from a file ends in a line break.
            String token = settings.password().strip();
            if (!token.matches("[!-~]+")) {
                throw failures.of(Kind.SETTINGS, "A token must be ASCII text without spaces");
            }
            options.setProperty("accessToken", token);
        } else if (!settings.password().isEmpty()) {
            options.setProperty("password", settings.password());
        }
        if (!trino.clientTags().isEmpty()) {
            options.setProperty("clientTags", String.join(",", trino.clientTags()));
        }
        if (!trino.headers().isEmpty()) {
            options.setProperty(
                    "extraHeaders",
                    trino.headers().entrySet().stream()
                            .map(header -> header.getKey() + ":" + header.getValue())
                            .collect(joining(";")));
        }
        return options;
    }

    private Connection open(Properties options) throws SQLException {
        Connection connection;
        try {
            connection = requireNonNull(driver().connect("jdbc:trino://" + settings.address(), options));
        } catch (SQLException e) {
            // Nothing was sent yet. The driver's text may quote a header's secret.
            throw failures.of(
                    Kind.SETTINGS,
                    "Trino's driver refuses the host, the user or a header. A host name can have no underscore, a"
                            + " user with a password no colon, and a header's name cannot be one of Trino's own");
        }
        connection.setCatalog(DIALECT.fold(settings.catalog()));
        // How long a request is tried again. The server answers each within seconds, however long its query runs.
        connection.setNetworkTimeout(Runnable::run, (int) SILENCE_GRACE.toMillis());
        // Read-only holds only in a transaction.
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
        return connection;
    }

    private void requireCatalog(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet catalogs = statement.executeQuery("SHOW CATALOGS")) {
            boolean found = false;
            while (catalogs.next()) {
                found |= catalogs.getString(1).equalsIgnoreCase(settings.catalog());
            }
            if (!found) {
                throw failures.of(
                        Kind.SETTINGS,
                        "%s has no catalog '%s', or user '%s' may not use it"
                                .formatted(settings.address(), settings.catalog(), settings.user()));
            }
        }
    }

    @Override
    public Dialect dialect(Connection connection) {
        return DIALECT;
    }

    @Override
    public void begin(Connection connection, String database, @Nullable ZoneId zone, int wantedRows)
            throws SQLException {
        TrinoConnection trino = connection.unwrap(TrinoConnection.class);
        // The schema travels in a header. One that cannot is still found by its full name, which Assay's SQL uses.
        trino.setSchema(database.isEmpty() || !isHeaderText(database) ? null : DIALECT.fold(database));
        trino.setTimeZoneId(zone == null || zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
        trino.setSessionProperty("query_max_run_time", settings.queryTimeout().toMillis() + "ms");
    }

    @Override
    public void end(Connection connection) throws SQLException {
        connection.rollback();
    }

    @Override
    public SourceException explain(SQLException failure) {
        return explanations.explain(failure);
    }

    @Override
    public boolean isFull(SQLException failure) {
        return false;
    }

    private static boolean isHeaderText(String text) {
        return text.chars().allMatch(letter -> letter >= ' ' && letter <= '~');
    }
}
