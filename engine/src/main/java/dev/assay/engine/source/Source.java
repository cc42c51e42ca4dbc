package dev.assay.engine.source;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A user's database, behind a pool of at most {@code maxConcurrency} connections that open when first needed. Any
 * number of threads and jobs may share it.
 */
public final class Source implements AutoCloseable {
    private static final long WAIT_SLICE_MILLIS = 100;
    private static final long TRUSTED_IDLE_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int PING_SECONDS = 5;

    private final SourceSettings settings;
    private final Connector connector;
    private final Semaphore slots;
    private final BlockingDeque<Idle> idle = new LinkedBlockingDeque<>();
    private final AtomicInteger open = new AtomicInteger();
    private volatile @Nullable Dialect dialect;
    private volatile boolean closed;

    private record Idle(Connection connection, long sinceNanos) {}

    /** Connects to nothing yet. */
    public Source(SourceSettings settings) {
        this.settings = settings;
        this.connector = settings.engine().connector(settings);
        this.slots = new Semaphore(settings.maxConcurrency(), true);
    }

    public SourceSettings settings() {
        return settings;
    }

    /** A session on the database of the settings, which nobody cancels. */
    public Session session() {
        return session("", new Cancellation());
    }

    /** A session whose bare table names are in {@code database}, or in that of the settings if it is empty. */
    public Session session(String database, Cancellation cancellation) {
        return new Session(this, connector, database.isEmpty() ? settings.database() : database, cancellation, null);
    }

    /** Closes idle connections now, and those in use as their statements end. */
    @Override
    public void close() {
        closed = true;
        for (Idle each = idle.poll(); each != null; each = idle.poll()) {
            discard(each.connection());
        }
    }

    Dialect dialect(Cancellation cancellation) {
        if (dialect == null) {
            giveBack(borrow(cancellation), true);
        }
        return requireNonNull(dialect);
    }

    Connection borrow(Cancellation cancellation) {
        awaitSlot(cancellation);
        boolean lent = false;
        try {
            Connection connection = obtain(cancellation);
            lent = true;
            return connection;
        } catch (SQLException e) {
            throw cancellation.isCanceled() ? SourceException.canceled() : connector.explain(e);
        } finally {
            if (!lent) {
                slots.release();
            }
        }
    }

    void giveBack(Connection connection, boolean reusable) {
        if (reusable) {
            idle.push(new Idle(connection, System.nanoTime()));
        } else {
            discard(connection);
        }
        slots.release();
        if (closed) {
            close();
        }
    }

    private void awaitSlot(Cancellation cancellation) {
        try {
            while (!cancellation.isCanceled()) {
                if (slots.tryAcquire(WAIT_SLICE_MILLIS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw SourceException.canceled();
    }

    // An account may be allowed fewer connections than the cap. Those that are already open then do all the work.
    private Connection obtain(Cancellation cancellation) throws SQLException {
        Connection connection = takeIdle(0);
        if (connection != null) {
            return connection;
        }
        try {
            connection = connector.connect();
        } catch (SQLException e) {
            while (open.get() > 0 && connector.isFull(e) && !cancellation.isCanceled()) {
                Connection returned = takeIdle(WAIT_SLICE_MILLIS);
                if (returned != null) {
                    return returned;
                }
            }
            throw e;
        }
        open.incrementAndGet();
        dialect = connector.dialect(connection);
        return connection;
    }

    private @Nullable Connection takeIdle(long waitMillis) throws SQLException {
        try {
            for (Idle each = idle.poll(waitMillis, TimeUnit.MILLISECONDS); each != null; each = idle.poll()) {
                if (System.nanoTime() - each.sinceNanos() < TRUSTED_IDLE_NANOS
                        || each.connection().isValid(PING_SECONDS)) {
                    return each.connection();
                }
                discard(each.connection());
            }
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SourceException.canceled();
        }
    }

    private void discard(Connection connection) {
        open.decrementAndGet();
        try {
            connection.close();
        } catch (SQLException ignored) {
            // The connection was already lost.
        }
    }
}
