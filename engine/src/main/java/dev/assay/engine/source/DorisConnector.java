package dev.assay.engine.source;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.DorisDialect;
import dev.assay.engine.source.SourceException.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Doris and StarRocks. Neither has a read-only session, so only the guard and the account's grants stop a write. */
final class DorisConnector implements Connector {
    // Most failures share one general code, so the text is all that tells them apart.
    private static final Pattern TIMED_OUT =
            Pattern.compile("(?i)exceeded time limit|reached its timeout|query (is )?time ?out|execute timeout");
    private static final Pattern NO_MEMORY =
            Pattern.compile("MEM_LIMIT_EXCEEDED|MEM_ALLOC_FAILED|(?i:memory[^.]{0,100} exceed)");
    private static final Pattern NO_BACKEND = Pattern.compile(
            "(?i)backend node not found|no (available|alive|scannode) backend|no queryable replica|is not alive");
    private static final int STARROCKS_UNKNOWN_DATABASE = 5501;

    private final SourceSettings settings;
    private final boolean starRocks;
    private final Dialect dialect;
    private final Failures failures;
    private final MySqlLogin login;
    private final MySqlConnector protocol;

    DorisConnector(SourceSettings settings) {
        this.settings = settings;
        this.starRocks = settings.engine() == SourceEngine.STARROCKS;
        this.dialect = new DorisDialect(starRocks);
        this.failures = new Failures(settings);
        // The driver would set sql_mode to an expression, where these servers take only a constant.
        this.login = new MySqlLogin(settings, Map.of("jdbcCompliantTruncation", "false"));
        this.protocol = new MySqlConnector(settings);
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = login.open();
        try (Statement statement = connection.createStatement()) {
            for (String command : sessionCommands(MySqlConnector.safeModes(statement))) {
                statement.execute(command);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private List<String> sessionCommands(String modes) {
        List<String> commands = new ArrayList<>(List.of(
                // A cluster may be set to read Trino's SQL, whose quotes differ.
                "SET sql_dialect = " + (starRocks ? "'StarRocks'" : "'doris'"),
                "SET sql_mode = " + dialect.literal(modes),
                "SET query_timeout = " + settings.queryTimeout().plusMillis(999).toSeconds()));
        if (!settings.catalog().isEmpty()) {
            commands.add((starRocks ? "SET CATALOG " : "SWITCH ") + dialect.quote(settings.catalog()));
        }
        return commands;
    }

    @Override
    public Dialect dialect(Connection connection) {
        return dialect;
    }

    @Override
    public void begin(Connection connection, String database, @Nullable ZoneId zone, int wantedRows)
            throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            if (!database.isEmpty()) {
                statement.execute("USE " + dialect.quote(database));
            }
            String zoneName =
                    zone == null ? "DEFAULT" : dialect.literal(zone.equals(ZoneOffset.UTC) ? "+00:00" : zone.getId());
            statement.execute("SET time_zone = %s, sql_select_limit = %s"
                    .formatted(zoneName, wantedRows == 0 ? Long.MAX_VALUE : wantedRows));
        }
    }

    @Override
    public void end(Connection connection) {
        // A query leaves nothing behind.
    }

    @Override
    public SourceException explain(SQLException failure) {
        SourceException general = protocol.explain(failure);
        if (general.kind() != Kind.QUERY) {
            return general;
        }
        String detail = general.getMessage().replace("errCode = 2, detailMessage = ", "");
        if (failure.getErrorCode() == STARROCKS_UNKNOWN_DATABASE) {
            return failures.unusableDatabase(detail);
        } else if (TIMED_OUT.matcher(detail).find()) {
            return SourceException.timedOut(settings.queryTimeout());
        } else if (NO_MEMORY.matcher(detail).find()) {
            return failures.outOfResources(detail);
        } else if (NO_BACKEND.matcher(detail).find()) {
            return failures.connection(failure, detail);
        }
        return failures.badValue(detail);
    }

    @Override
    public boolean isFull(SQLException failure) {
        return protocol.isFull(failure);
    }
}
