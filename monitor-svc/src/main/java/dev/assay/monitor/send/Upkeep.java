package dev.assay.monitor.send;

import dev.assay.metadata.database.Outages;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.MessageStore;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** The timers of the sender's slow loops. They keep quiet in an outage, which the main loop reports. */
@ApplicationScoped
class Upkeep {
    static final Duration LOG_AGE = Duration.ofDays(30);
    private static final int BATCH_SIZE = 200;

    private final Transactions transactions;
    private final MessageStore messages;
    private final Refresher refresher;
    private final Clock clock;

    Upkeep(Transactions transactions, MessageStore messages, Refresher refresher, Clock clock) {
        this.transactions = transactions;
        this.messages = messages;
        this.refresher = refresher;
        this.clock = clock;
    }

    @Scheduled(
            every = "10s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> refresh() {
        return refresher.runOnce().onFailure(Outages::isOutage).recoverWithNull();
    }

    @Scheduled(
            every = "1h",
            delayed = "5m",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> prune() {
        Instant before = clock.instant().minus(LOG_AGE);
        return Steps.whileFull(BATCH_SIZE, () -> transactions.run(() -> messages.pruneAttempts(before, BATCH_SIZE)))
                .chain(() -> Steps.whileFull(
                        BATCH_SIZE, () -> transactions.run(() -> messages.pruneNotices(before, BATCH_SIZE))))
                .onFailure(Outages::isOutage)
                .recoverWithNull();
    }
}
