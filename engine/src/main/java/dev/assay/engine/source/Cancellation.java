package dev.assay.engine.source;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.postgresql.PGConnection;

/** Stops one job from any thread: its running statements end on the server, and no more start. */
public final class Cancellation {
    private static final long RESEND_MILLIS = 250;
    private static final int MAX_SENDS = 40;

    private final Set<Statement> running = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean canceled = new AtomicBoolean();

    /** Returns at once. */
    public void cancel() {
        if (canceled.compareAndSet(false, true) && !running.isEmpty()) {
            Thread sender = new Thread(this::stopStatements, "assay-cancel");
            sender.setDaemon(true);
            sender.start();
        }
    }

    public boolean isCanceled() {
        return canceled.get();
    }

    void watch(Statement statement) {
        running.add(statement);
        if (isCanceled()) {
            running.remove(statement);
            throw SourceException.canceled();
        }
    }

    void forget(Statement statement) {
        running.remove(statement);
    }

    private static void stop(Statement statement) throws SQLException {
        // PostgreSQL's driver sends only the first cancel of a statement, but every one of its connection.
        if (statement.getConnection() instanceof PGConnection postgres) {
            postgres.cancelQuery();
        } else {
            statement.cancel();
        }
    }

    // A server ignores a cancel that overtakes its statement, so it is sent until the statement ends.
    private void stopStatements() {
        for (int sends = 0; sends < MAX_SENDS && !running.isEmpty(); sends++) {
            for (Statement statement : List.copyOf(running)) {
                try {
                    stop(statement);
                } catch (SQLException e) {
                    // It has ended, or the server is away and its own time-out will end it.
                    running.remove(statement);
                }
            }
            try {
                Thread.sleep(RESEND_MILLIS);
            } catch (InterruptedException e) {
                return;
            }
        }
    }
}
