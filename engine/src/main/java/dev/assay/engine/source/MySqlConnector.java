package dev.assay.engine.source;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.MySqlDialect;
import dev.assay.engine.source.SourceException.Kind;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, both through MariaDB's driver. */
final class MySqlConnector implements Connector {
    // Under these modes the server would read quotes and literals differently from the guard and the dialect.
    private static final Set<String> UNSAFE_MODES =
            Set.of("NO_BACKSLASH_ESCAPES", "MSSQL", "ORACLE", "EMPTY_STRING_IS_NULL");

    private static final String ALL_ROWS = "18446744073709551615";

    private final SourceSettings settings;
    private final Failures failures;
    private final MySqlLogin login;

    MySqlConnector(SourceSettings settings) {
        this.settings = settings;
        this.failures = new Failures(settings);
        this.login = new MySqlLogin(
                settings, settings.database().isEmpty() ? Map.of() : Map.of("database", settings.database()));
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = login.open();
        try {
            restrict(connection);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private void restrict(Connection connection) throws SQLException {
        long millis = settings.queryTimeout().toMillis();
        String timeout = isMariaDb(connection)
                ? "max_statement_time = " + BigDecimal.valueOf(millis, 3)
                : "max_execution_time = " + millis;
        try (Statement statement = connection.createStatement()) {
            String modes = safeModes(statement);
            statement.execute(
                    "SET SESSION %s, sql_mode = '%s', sql_select_limit = %s".formatted(timeout, modes, ALL_ROWS));
            statement.execute("SET SESSION TRANSACTION READ ONLY");
        }
    }

    /** The session's sql_mode, less the modes that change how quotes are read. */
    static String safeModes(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("SELECT @@SESSION.sql_mode LIMIT 1")) {
            row.next();
            return Arrays.stream(row.getString(1).split(","))
                    .filter(mode -> !UNSAFE_MODES.contains(mode))
                    .collect(joining(","));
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
        if (MySqlLogin.lacksTls(failure)) {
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

    private static boolean isMariaDb(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }
}
