package dev.assay.metadata.database;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.TimeoutException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.DatabaseException;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Runs units of work. The stores open no transaction of their own: they are called inside one of these. */
@ApplicationScoped
public class Transactions {
    private static final int DEADLOCK = 1213;
    private static final int DUPLICATE_KEY = 1062;
    private static final int DEADLOCK_RETRIES = 5;
    // A statement sent on a dying connection may never be answered, and a loop that waited for it would stop for good.
    static final Duration TIME_LIMIT = Duration.ofMinutes(3);
    // Most connections that die in silence do so in the pool, and then not even BEGIN is answered.
    private static final Duration START_LIMIT = Duration.ofSeconds(30);

    private final Vertx vertx;

    Transactions(Vertx vertx) {
        this.vertx = vertx;
    }

    /**
     * Runs {@code work} in a transaction of its own, from any thread. It is run again if the database picks it as a
     * deadlock's victim, so it must have no effect outside the database. Its steps share one session, which does one
     * thing at a time: chain them, or use {@link Steps}.
     */
    public <T> Uni<T> run(Supplier<Uni<T>> work) {
        return run(TIME_LIMIT, work);
    }

    private <T> Uni<T> run(Duration limit, Supplier<Uni<T>> work) {
        AtomicBoolean timedOut = new AtomicBoolean();
        return this.<T>isolated(() -> startInTime(work, timedOut))
                .onFailure(failure -> hasCode(failure, DEADLOCK))
                .retry()
                .withBackOff(Duration.ofMillis(5), Duration.ofMillis(200))
                .atMost(DEADLOCK_RETRIES)
                .ifNoItem()
                .after(limit)
                .fail()
                .onFailure(TimeoutException.class)
                .invoke(() -> timedOut.set(true));
    }

    /** As {@link #run}, but unless {@code keep} is set all changes are rolled back, which makes a dry run. */
    public <T> Uni<T> runAndKeepIf(boolean keep, Supplier<Uni<T>> work) {
        return runAndKeepIf(keep, TIME_LIMIT, work);
    }

    /** The same, for work that may take longer than is usual. */
    public <T> Uni<T> runAndKeepIf(boolean keep, Duration limit, Supplier<Uni<T>> work) {
        return keep
                ? run(limit, work)
                : run(
                        limit,
                        () -> work.get()
                                .call(() -> Panache.currentTransaction()
                                        .invoke(transaction -> transaction.markForRollback())));
    }

    public static boolean isDuplicateKey(Throwable failure) {
        return hasCode(failure, DUPLICATE_KEY);
    }

    private <T> Uni<T> startInTime(Supplier<Uni<T>> work, AtomicBoolean timedOut) {
        return Uni.createFrom().emitter(emitter -> {
            long timer = vertx.setTimer(START_LIMIT.toMillis(), id -> emitter.fail(new TimeoutException()));
            Panache.withTransaction(() -> vertx.cancelTimer(timer)
                            ? upToCommit(work, timedOut)
                            : Uni.createFrom().<T>failure(new TimeoutException()))
                    .subscribe()
                    .with(emitter::complete, failure -> {
                        vertx.cancelTimer(timer);
                        emitter.fail(failure);
                    });
        });
    }

    private <T> Uni<T> upToCommit(Supplier<Uni<T>> work, AtomicBoolean timedOut) {
        Context context = vertx.getOrCreateContext();
        return Uni.createFrom()
                .<T>deferred(work::get)
                .call(Panache::flush)
                .invoke(() -> {
                    // The caller has been told that it failed, so it must not commit late.
                    if (timedOut.get()) {
                        throw new TimeoutException();
                    }
                })
                // The client fails a lost connection's statement before it marks the connection closed, and a rollback
                // sent in between is never answered. So the rollback waits for the event loop's next turn.
                .onFailure()
                .call(() -> Uni.createFrom().emitter(turn -> context.runOnContext(ignored -> turn.complete(null))));
    }

    // A session lives in its Vert.x context, so transactions that overlap on one gRPC stream would share it.
    private <T> Uni<T> isolated(Supplier<Uni<? extends T>> work) {
        return Uni.createFrom().emitter(emitter -> {
            Context context = VertxContext.createNewDuplicatedContext(vertx.getOrCreateContext());
            VertxContextSafetyToggle.setContextSafe(context, true);
            context.runOnContext(
                    ignored -> Uni.createFrom().deferred(work).subscribe().with(emitter::complete, emitter::fail));
        });
    }

    private static boolean hasCode(Throwable failure, int code) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if ((cause instanceof DatabaseException reactive && reactive.getErrorCode() == code)
                    || (cause instanceof SQLException wrapped && wrapped.getErrorCode() == code)) {
                return true;
            }
        }
        return false;
    }
}
