package dev.assay.engine.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.MySqlDialect;
import dev.assay.engine.source.SourceException.Kind;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Driver;

/** MySQL and MariaDB, both through MariaDB's driver. */
final class MySqlConnector implements Connector {
    // Under these modes the server would read quotes and literals differently from the guard and the dialect.
    private static final Set<String> UNSAFE_MODES =
            Set.of("NO_BACKSLASH_ESCAPES", "MSSQL", "ORACLE", "EMPTY_STRING_IS_NULL");

    private static final List<String> SWITCHED_OFF = List.of(
            "allowLocalInfile",
            "allowMultiQueries",
            "permitRedirect",
            "tinyInt1isBit",
            "yearIsDateType",
            "forceConnectionTimeZoneToSession",
            "dumpQueriesOnException");

    private static final String ALL_ROWS = "18446744073709551615";
    private static final Duration TLS_RETRY = Duration.ofMinutes(10);

    static {
        // Without a logging library the driver prints each server error to the console.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    }

    private final SourceSettings settings;
    private final Failures failures;
    private volatile long nextTlsAttemptNanos = System.nanoTime();

    MySqlConnector(SourceSettings settings) {
        this.settings = settings;
        this.failures = new Failures(settings);
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = login();
        try {
            restrict(connection);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Connection login() throws SQLException {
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
        if (!settings.database().isEmpty()) {
            options.setProperty("database", settings.database());
        }
        options.setProperty("sslMode", sslMode);
        if (settings.tls() == TlsMode.VERIFY && !settings.caCertificate().isEmpty()) {
            options.setProperty("serverSslCert", settings.caCertificate());
        }
        SWITCHED_OFF.forEach(option -> options.setProperty(option, "false"));
        // MySQL 8's default login needs the server's key when there is no TLS.
        options.setProperty("allowPublicKeyRetrieval", "true");
        options.setProperty("connectTimeout", String.valueOf(CONNECT_TIMEOUT.toMillis()));
        options.setProperty(
                "socketTimeout",
                String.valueOf(settings.queryTimeout().plus(SILENCE_GRACE).toMillis()));
        return requireNonNull(new Driver().connect("jdbc:mariadb://" + settings.address() + "/", options));
    }

    private void restrict(Connection connection) throws SQLException {
        long millis = settings.queryTimeout().toMillis();
        String timeout = isMariaDb(connection)
                ? "max_statement_time = " + BigDecimal.valueOf(millis, 3)
                : "max_execution_time = " + millis;
        try (Statement statement = connection.createStatement()) {
            String modes;
            try (ResultSet row = statement.executeQuery("SELECT @@SESSION.sql_mode LIMIT 1")) {
                row.next();
                modes = Arrays.stream(row.getString(1).split(","))
                        .filter(mode -> !UNSAFE_MODES.contains(mode))
                        .collect(joining(","));
            }
            statement.execute(
                    "SET SESSION %s, sql_mode = '%s', sql_select_limit = %s".formatted(timeout, modes, ALL_ROWS));
            statement.execute("SET SESSION TRANSACTION READ ONLY");
        }
    }

    @Override
    public Dialect dialect(Connection connection) throws SQLException {
        return new MySqlDialect(isMariaDb(connection));
    }

    @Override
    public void begin(Connection connection, String database, @Nullable ZoneId zone, int wantedRows)
            throws SQLException {
        if (!database.isEmpty() && !database.equals(connection.getCatalog())) {
            connection.setCatalog(database);
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET SESSION time_zone = %s, sql_select_limit = %s"
                    .formatted(
                            zone == null ? "DEFAULT" : zoneName(zone),
                            wantedRows == 0 ? ALL_ROWS : String.valueOf(wantedRows)));
        }
    }

    // A server knows zones by name only once its tables of them are loaded. Else today's offset must do.
    private static String zoneName(ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(Instant.now());
        String fixed = offset.equals(ZoneOffset.UTC) ? "'+00:00'" : "'" + offset.getId() + "'";
        return zone instanceof ZoneOffset
                ? fixed
                : "IF(CONVERT_TZ('2000-01-01', '+00:00', '%1$s') IS NULL, %2$s, '%1$s')".formatted(zone.getId(), fixed);
    }

    @Override
    public void end(Connection connection) {
        // Each statement commits by itself, and the limits last as long as the connection.
    }

    @Override
    public SourceException explain(SQLException failure) {
        String detail = String.valueOf(failure.getMessage()).replaceFirst("^\\(conn=\\d+\\) ", "");
        if (lacksTls(failure)) {
            return failures.tlsUnavailable();
        }
        if (detail.contains("Self signed")) {
            // The driver's own text speaks of login plugins, and of options that a source does not have.
            return failures.untrusted("no trusted authority signed it");
        }
        String state = String.valueOf(failure.getSQLState());
        return switch (failure.getErrorCode()) {
            case 1045, 1130, 1698, 1820, 1862, 3118, 3159, 4151 -> failures.loginRefused(detail);
            case 1044, 1049 -> failures.unusableDatabase(detail);
            case 1969, 3024 -> SourceException.timedOut(settings.queryTimeout());
            // Too many connections, a shutdown, a lock wait, a deadlock, or killed by an administrator.
            case 1040, 1053, 1203, 1205, 1213, 1226, 1317, 1927 -> failures.connection(failure, detail);
            case 3, 1021, 1037, 1038, 1041, 1114 -> failures.outOfResources(detail);
            // These quote a value too, though their SQLSTATE may be the general one.
            case 1366, 1411 -> failures.badValue(detail);
            default -> {
                if (state.startsWith("28")) {
                    yield failures.loginRefused(detail);
                } else if (detail.contains("SSL hostname verification failed")) {
                    yield failures.untrusted(detail);
                } else if (state.startsWith("22") && failure.getErrorCode() > 0) {
                    yield failures.badValue(detail);
                } else if (state.startsWith("08")) {
                    yield failures.connection(failure, detail);
                }
                yield failures.of(failure.getErrorCode() > 0 ? Kind.QUERY : Kind.INTERNAL, detail);
            }
        };
    }

    @Override
    public boolean isFull(SQLException failure) {
        return Set.of(1040, 1203, 1226).contains(failure.getErrorCode());
    }

    // The driver gives this failure no code of its own.
    private static boolean lacksTls(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("ssl not enabled in the server");
    }

    private static boolean isMariaDb(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }
}
