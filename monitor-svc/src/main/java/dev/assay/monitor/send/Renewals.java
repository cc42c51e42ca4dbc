package dev.assay.monitor.send;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the claims of this monitor's attempts, so that no pass sends again what a slow receiver is still taking. */
@ApplicationScoped
class Renewals {
    private static final Duration INTERVAL = Sender.CLAIM_DURATION.dividedBy(2);

    private final Map<Claim, Instant> renewedAt = new ConcurrentHashMap<>();
    private final Transactions transactions;
    private final LaneStore lanes;
    private final Clock clock;

    Renewals(Transactions transactions, LaneStore lanes, Clock clock) {
        this.transactions = transactions;
        this.lanes = lanes;
        this.clock = clock;
    }

    <T> Uni<T> during(Claim claim, Uni<T> sending) {
        return sending.onSubscription()
                .invoke(() -> renewedAt.put(claim, clock.instant()))
                .onTermination()
                .invoke(() -> renewedAt.remove(claim));
    }

    // Also by itself, since no pass starts while the intake waits for a lock.
    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> runOnce() {
        Instant now = clock.instant();
        List<Claim> due = renewedAt.entrySet().stream()
                .filter(entry -> isDue(entry.getValue(), now))
                .map(Map.Entry::getKey)
                .toList();
        return Steps.forEach(
                due,
                claim -> transactions
                        .run(() -> lanes.renew(claim, now.plus(Sender.CLAIM_DURATION)))
                        .invoke(() -> renewedAt.replace(claim, now)));
    }

    // A claim that has run out is anyone's.
    private static boolean isDue(Instant renewed, Instant now) {
        return !now.isBefore(renewed.plus(INTERVAL)) && now.isBefore(renewed.plus(Sender.CLAIM_DURATION));
    }
}
