package dev.assay.engine.source;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.mariadb.jdbc.Driver;

/** Opens connections to any server that speaks MySQL's protocol, through MariaDB's driver. */
final class MySqlLogin {
    private static final List<String> SWITCHED_OFF = List.of(
            "allowLocalInfile",
            "allowMultiQueries",
            "permitRedirect",
            "tinyInt1isBit",
            "yearIsDateType",
            "forceConnectionTimeZoneToSession",
            "dumpQueriesOnException");

    private static final Duration TLS_RETRY = Duration.ofMinutes(10);

    static {
        // Without a logging library the driver prints each server error to the console.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    }

    private final SourceSettings settings;
    private final Map<String, String> extraOptions;
    private volatile long nextTlsAttemptNanos = System.nanoTime();

    MySqlLogin(SourceSettings settings, Map<String, String> extraOptions) {
        this.settings = settings;
        this.extraOptions = extraOptions;
    }

    Connection open() throws SQLException {
        return switch (settings.tls()) {
            case DISABLED -> login("disable");
            case REQUIRED -> login("trust");
            case VERIFY -> login("verify-full");
            case PREFERRED -> loginPreferringTls();
        };
    }

    // Each refused attempt leaves a warning in the server's log, so the answer is kept for a while.
    private Connection loginPreferringTls() throws SQLException {
        if (System.nanoTime() - nextTlsAttemptNanos >= 0) {
            try {
                return login("trust");
            } catch (SQLException e) {
                if (!lacksTls(e)) {
                    throw e;
                }
                nextTlsAttemptNanos = System.nanoTime() + TLS_RETRY.toNanos();
            }
        }
        return login("disable");
    }

    private Connection login(String sslMode) throws SQLException {
        Properties options = new Properties();
        options.setProperty("user", settings.user());
        options.setProperty("password", settings.password());
        options.putAll(extraOptions);
        options.setProperty("sslMode", sslMode);
        if (settings.tls() == TlsMode.VERIFY && !settings.caCertificate().isEmpty()) {
            options.setProperty("serverSslCert", settings.caCertificate());
        }
        SWITCHED_OFF.forEach(option -> options.setProperty(option, "false"));
        // MySQL 8's default login needs the server's key when there is no TLS.
        options.setProperty("allowPublicKeyRetrieval", "true");
        options.setProperty("connectTimeout", String.valueOf(Connector.CONNECT_TIMEOUT.toMillis()));
        options.setProperty(
                "socketTimeout",
                String.valueOf(
                        settings.queryTimeout().plus(Connector.SILENCE_GRACE).toMillis()));
        return requireNonNull(new Driver().connect("jdbc:mariadb://" + settings.address() + "/", options));
    }

    // The driver gives this failure no code of its own.
    static boolean lacksTls(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("ssl not enabled in the server");
    }
}
