package dev.assay.engine.source;

import dev.assay.engine.dialect.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One job's view of a {@link Source}. It holds no connection: each statement borrows one, runs read-only under the
 * server's own time-out, and gives it back, so threads may share a session. Every failure is a {@link
 * SourceException}. Pass users' SQL through {@link SqlGuard} first.
 */
public final class Session {
    private static final int STREAM_FETCH_ROWS = 200;

    private final Source source;
    private final Connector connector;
    private final String database;
    private final Cancellation cancellation;
    private final @Nullable ZoneId zone;

    /** Reads the row at which a result stands. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Takes the row at which a result stands, and says whether it wants another. */
    @FunctionalInterface
    public interface RowVisitor {
        boolean visit(ResultSet row) throws SQLException;
    }

    Session(Source source, Connector connector, String database, Cancellation cancellation, @Nullable ZoneId zone) {
        this.zone = zone;
        this.source = source;
        this.connector = connector;
        this.database = database;
        this.cancellation = cancellation;
    }

    /** The same session, but the server takes this for the local zone. Null is the server's own, but UTC on PostgreSQL and Trino. */
    public Session inZone(@Nullable ZoneId other) {
        return new Session(source, connector, database, cancellation, other == null ? null : other.normalized());
    }

    /** Connects if the source never has, since the dialect depends on which server answers. */
    public Dialect dialect() {
        return source.dialect(cancellation);
    }

    public SourceSettings settings() {
        return source.settings();
    }

    /** Where bare table names are looked up. Empty if that is left to the server. */
    public String database() {
        return database;
    }

    /** All the rows of a query that is known to return few. */
    public <T> List<T> query(String sql, RowReader<T> reader) {
        List<T> rows = new ArrayList<>();
        // PostgreSQL uses parallel workers only for a result that is fetched whole.
        run(sql, 0, 0, row -> rows.add(reader.read(row)));
        return Collections.unmodifiableList(rows);
    }

    /** Visits the rows of a query of any size in constant memory, until the visitor has had enough. */
    public void stream(String sql, RowVisitor visitor) {
        stream(sql, 0, visitor);
    }

    /** The same, but the server may stop after {@code wantedRows}, unless that is 0. It may also send more. */
    public void stream(String sql, int wantedRows, RowVisitor visitor) {
        run(sql, STREAM_FETCH_ROWS, wantedRows, visitor);
    }

    private void run(String sql, int fetchRows, int wantedRows, RowVisitor visitor) {
        Connection connection = source.borrow(cancellation);
        boolean reusable = false;
        try {
            connector.begin(connection, database, zone, wantedRows);
            reusable = execute(connection, sql, fetchRows, visitor);
        } catch (SQLException e) {
            SourceException failure = cancellation.isCanceled() ? SourceException.canceled() : connector.explain(e);
            reusable = failure.kind() == SourceException.Kind.QUERY;
            throw failure;
        } finally {
            // A cancel that is still on its way would hit the connection's next statement.
            source.giveBack(connection, reusable && !cancellation.isCanceled() && reset(connection));
        }
    }

    /** Returns whether the result was read to its end. */
    private boolean execute(Connection connection, String sql, int fetchRows, RowVisitor visitor) throws SQLException {
        long deadline = System.nanoTime() + settings().queryTimeout().toNanos();
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(fetchRows);
        cancellation.watch(statement);
        boolean unread = false;
        try {
            ResultSet rows = statement.executeQuery(sql);
            unread = true;
            requireWanted(deadline);
            while (rows.next()) {
                requireWanted(deadline);
                if (!visitor.visit(rows)) {
                    return false;
                }
            }
            unread = false;
            return true;
        } finally {
            cancellation.forget(statement);
            if (unread) {
                // Closing the result instead would make MySQL's driver read all the rest.
                connection.abort(Runnable::run);
            } else {
                statement.close();
            }
        }
    }

    // MySQL answers without an error when it interrupts SLEEP, and PostgreSQL times each fetch anew.
    private void requireWanted(long deadline) {
        if (cancellation.isCanceled()) {
            throw SourceException.canceled();
        }
        if (System.nanoTime() - deadline >= 0) {
            throw SourceException.timedOut(settings().queryTimeout());
        }
    }

    private boolean reset(Connection connection) {
        try {
            connector.end(connection);
            return !connection.isClosed();
        } catch (SQLException e) {
            return false;
        }
    }
}
