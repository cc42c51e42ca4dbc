package dev.assay.master.telemetry;

import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.BacklogReader;
import dev.assay.metadata.history.BacklogReader.Backlog;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Gauges of what waits in the database. Every master reports the same, and NaN while it cannot read them. */
@ApplicationScoped
class BacklogMetrics {
    private record Reading(Backlog queued, long leased, Backlog results, Backlog deliveries) {}

    private final BacklogReader reader;
    private final Transactions transactions;
    private volatile @Nullable Reading latest;

    BacklogMetrics(BacklogReader reader, Transactions transactions) {
        this.reader = reader;
        this.transactions = transactions;
    }

    void register(@Observes StartupEvent event, MeterRegistry registry) {
        gauge(registry, "assay.queue.depth", "Jobs that wait for a worker", now ->
                (double) now.queued().count());
        gauge(registry, "assay.queue.age.seconds", "How long the oldest job has waited", now -> seconds(now.queued()));
        gauge(registry, "assay.leases", "Jobs that workers hold", now -> (double) now.leased());
        gauge(registry, "assay.outbox.depth", "Results that wait for a monitor", now ->
                (double) now.results().count());
        gauge(
                registry,
                "assay.outbox.age.seconds",
                "How long the oldest such result has waited",
                now -> seconds(now.results()));
        gauge(registry, "assay.deliveries.depth", "Alerts that are due and not sent", now ->
                (double) now.deliveries().count());
        gauge(
                registry,
                "assay.deliveries.age.seconds",
                "How long the oldest such alert has been due",
                now -> seconds(now.deliveries()));
    }

    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> runOnce() {
        return transactions
                .run(() -> reader.queuedJobs()
                        .chain(queued -> reader.leasedJobs()
                                .chain(leased -> reader.resultsAwaitingAMonitor()
                                        .chain(results -> reader.dueDeliveries()
                                                .map(due -> new Reading(queued, leased, results, due))))))
                .onFailure()
                .recoverWithNull()
                .invoke(reading -> latest = reading)
                .replaceWithVoid();
    }

    private void gauge(MeterRegistry registry, String name, String description, ToDoubleFunction<Reading> value) {
        Gauge.builder(name, () -> {
                    Reading now = latest;
                    return now == null ? Double.NaN : value.applyAsDouble(now);
                })
                .description(description)
                .register(registry);
    }

    private static double seconds(Backlog backlog) {
        return (double) backlog.age().toSeconds();
    }
}
