package dev.assay.monitor.loop;

import dev.assay.monitor.incident.Outages;
import dev.assay.monitor.incident.Reviews;
import dev.assay.monitor.incident.Stalls;
import dev.assay.monitor.summary.Summaries;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** The timers of what falls due by the clock alone. The next heartbeat sends what they queue. */
@ApplicationScoped
class Patrol {
    private final Reviews reviews;
    private final Outages outages;
    private final Stalls stalls;
    private final Summaries summaries;
    private final FailureLog failures =
            new FailureLog(Patrol.class, "Reminders and system alerts are held up. This is logged once a minute");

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
        return failures.survive(outages.runOnce()).chain(() -> failures.survive(reviews.runOnce()));
    }

    // When all services start together, the others get time to clear what gathered while they were down.
    @Scheduled(
            every = "10s",
            delayed = "45s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> watch() {
        return failures.survive(stalls.runOnce()).chain(() -> failures.survive(summaries.runOnce()));
    }
}
