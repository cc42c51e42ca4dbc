package dev.assay.master.schedule;

import dev.assay.master.dispatch.Dispatcher;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.QueueRank;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** Queues the source scans that are due. Missed ones are not made up for: one scan sees everything. */
@ApplicationScoped
public class ScanScheduler {
    private static final int SOURCES_PER_TRANSACTION = 50;

    private final Transactions transactions;
    private final DataSourceStore sources;
    private final JobQueue jobs;
    private final Dispatcher dispatcher;
    private final Clock clock;

    ScanScheduler(
            Transactions transactions, DataSourceStore sources, JobQueue jobs, Dispatcher dispatcher, Clock clock) {
        this.transactions = transactions;
        this.sources = sources;
        this.jobs = jobs;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    public static void planNextScan(DataSourceRow source, Instant now) {
        source.nextScanAt = source.isActive
                ? Schedule.of(source.scheduleInterval, Schedule.DEFAULT_ZONE).after(now)
                : null;
    }

    public Uni<Void> runOnce() {
        return Steps.whileFull(
                SOURCES_PER_TRANSACTION,
                () -> transactions.run(this::queueBatch).invoke(dispatcher::wakeFor));
    }

    private Uni<Integer> queueBatch() {
        Instant now = clock.instant();
        return sources.claimDue(now, SOURCES_PER_TRANSACTION)
                .invoke(due -> due.forEach(source -> planNextScan(source, now)))
                .call(due -> Steps.forEach(due, source -> jobs.addScan(source.id, QueueRank.ordinary(now, 1))))
                .map(List::size);
    }
}
