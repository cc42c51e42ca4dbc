package dev.assay.engine.scan;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.guard.SqlSyntax;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One source, as one scan uses it: every statement waits for the scan's connection limit, and is recorded. */
final class Target {
    private static final int FAILURES_BEFORE_GIVING_UP = 3;

    private final String name;
    private final Session session;
    private final ScanOptions options;
    private final Instant startTime;
    private final int connections;
    private final boolean hidesValues;
    private final Semaphore turns;
    private final Consumer<StatementRun> log;
    private final AtomicInteger unreachableInARow = new AtomicInteger();
    private volatile boolean answered;
    private volatile @Nullable Dialect dialect;
    private volatile @Nullable SourceException givenUp;

    Target(String name, Session session, ScanOptions options, Consumer<StatementRun> log) {
        this.name = name;
        this.session = session;
        this.options = options;
        this.startTime = options.lateData().clock().instant();
        this.connections = Math.min(options.maxConnections(), session.settings().maxConcurrency());
        this.turns = new Semaphore(connections, true);
        this.log = log;
        this.hidesValues = !options.maskedColumns().isEmpty();
    }

    String name() {
        return name;
    }

    Session session() {
        return session;
    }

    ScanOptions options() {
        return options;
    }

    /** Read once, so that the checks that ask for it write the same SQL. */
    Instant startTime() {
        return startTime;
    }

    int connections() {
        return connections;
    }

    Dialect dialect() {
        Dialect known = dialect;
        if (known == null) {
            known = unlessGivenUp(session::dialect);
            dialect = known;
        }
        return known;
    }

    SqlSyntax syntax() {
        return session.settings().engine().syntax();
    }

    <T> T catalog(Function<Catalog, T> question) {
        return unlessGivenUp(() -> question.apply(new Catalog(session)));
    }

    /** Runs {@code work}, which sends {@code sql} through the session. */
    <T> T run(String purpose, String table, String sql, Supplier<T> work) {
        turns.acquireUninterruptibly();
        try {
            return unlessGivenUp(() -> {
                long start = System.nanoTime();
                String error = "";
                try {
                    return work.get();
                } catch (SourceException e) {
                    SourceException shown = hidesValues ? e.withoutValues() : e;
                    error = shown.getMessage();
                    throw shown;
                } finally {
                    Duration took = Duration.ofNanos(System.nanoTime() - start);
                    log.accept(new StatementRun(name, purpose, table, sql, took, error));
                }
            });
        } finally {
            turns.release();
        }
    }

    /** The first rows of a user's query, in bounded memory however many it has. */
    <T> List<T> firstRows(String purpose, String table, String query, int limit, Session.RowReader<T> reader) {
        Optional<String> limited = dialect().limited(query, limit);
        return run(purpose, table, query, () -> {
            if (limited.isPresent()) {
                return session.query(limited.get(), reader);
            }
            List<T> rows = new ArrayList<>();
            session.stream(query, row -> rows.add(reader.read(row)) && rows.size() < limit);
            return rows;
        });
    }

    // Otherwise each of a thousand checks would wait for a dead host, or try a wrong password, in its turn.
    private <T> T unlessGivenUp(Supplier<T> work) {
        SourceException known = givenUp;
        if (known != null) {
            throw known;
        }
        try {
            T result = work.get();
            answered = true;
            unreachableInARow.set(0);
            return result;
        } catch (SourceException e) {
            if (!answered && (e.isRetryable() || e.kind() == SourceException.Kind.SETTINGS)) {
                givenUp = e;
            } else if (e.isRetryable() && unreachableInARow.incrementAndGet() >= FAILURES_BEFORE_GIVING_UP) {
                givenUp = e;
            }
            throw e;
        }
    }
}
