package dev.assay.monitor.loop;

import dev.assay.monitor.incident.Outages;
import dev.assay.monitor.incident.Reviews;
import dev.assay.monitor.incident.Stalls;
import dev.assay.monitor.summary.Summaries;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;

/** The timers of what falls due by the clock alone. The next heartbeat sends what they queue. */
@ApplicationScoped
class Patrol {
    private static final Logger LOG = Logger.getLogger(Patrol.class);
    private static final long NANOS_BETWEEN_REPORTS = TimeUnit.MINUTES.toNanos(1);

    private final Reviews reviews;
    private final Outages outages;
    private final Stalls stalls;
    private final Summaries summaries;
    private final AtomicLong nextReport = new AtomicLong(System.nanoTime());

    Patrol(Reviews reviews, Outages outages, Stalls stalls, Summaries summaries) {
        this.reviews = reviews;
        this.outages = outages;
        this.stalls = stalls;
        this.summaries = summaries;
    }

    @Scheduled(
            every = "3s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> review() {
        return survive(outages.runOnce()).chain(() -> survive(reviews.runOnce()));
    }

    // When all services start together, the others get time to clear what gathered while they were down.
    @Scheduled(
            every = "10s",
            delayed = "45s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> watch() {
        return survive(stalls.runOnce()).chain(() -> survive(summaries.runOnce()));
    }

    // While the database is down every pass fails, in the same way.
    private Uni<Void> survive(Uni<Void> pass) {
        return pass.onFailure()
                .invoke(failure -> {
                    long now = System.nanoTime();
                    long due = nextReport.get();
                    if (now - due >= 0 && nextReport.compareAndSet(due, now + NANOS_BETWEEN_REPORTS)) {
                        LOG.error("Reminders and system alerts are held up. This is logged once a minute", failure);
                    }
                })
                .onFailure()
                .recoverWithNull();
    }
}
