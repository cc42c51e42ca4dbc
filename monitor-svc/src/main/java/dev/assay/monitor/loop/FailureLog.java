package dev.assay.monitor.loop;

import io.smallrye.mutiny.Uni;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;

/** Logs a loop's failures once a minute. While the database is down every pass fails, in the same way. */
final class FailureLog {
    private static final long NANOS_BETWEEN_REPORTS = TimeUnit.MINUTES.toNanos(1);

    private final AtomicLong nextReport = new AtomicLong(System.nanoTime());
    private final Logger log;
    private final String message;

    FailureLog(Class<?> loop, String message) {
        this.log = Logger.getLogger(loop);
        this.message = message;
    }

    /** The pass, which now never fails. */
    Uni<Void> survive(Uni<Void> pass) {
        return pass.onFailure().invoke(this::report).onFailure().recoverWithNull();
    }

    private void report(Throwable failure) {
        long now = System.nanoTime();
        long due = nextReport.get();
        if (now - due >= 0 && nextReport.compareAndSet(due, now + NANOS_BETWEEN_REPORTS)) {
            log.error(message, failure);
        }
    }
}
