package dev.assay.engine.source;

import dev.assay.engine.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What one engine's driver needs in order to give safe connections. */
interface Connector {
    Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /** How long past the time-out we wait for a silent server before giving its connection up. */
    Duration SILENCE_GRACE = Duration.ofSeconds(15);

    Connection connect() throws SQLException;

    Dialect dialect(Connection connection) throws SQLException;

    /**
     * After this the next statement is read-only and time-limited, and looks for bare names in the database.
     *
     * @param wantedRows how many rows will be read at most, for a server that can use the hint; 0 for all
     */
    void begin(Connection connection, String database, @Nullable ZoneId zone, int wantedRows) throws SQLException;

    /** Undoes what a statement left behind, whether it succeeded or not. */
    void end(Connection connection) throws SQLException;

    SourceException explain(SQLException failure);

    /** Whether a login failed only because the server or the account has no connection to spare. */
    boolean isFull(SQLException failure);
}
