package dev.assay.master.dispatch;

import dev.assay.master.telemetry.RunMetrics;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.JobState;
import dev.assay.metadata.queue.WorkerStore;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** Takes back the leases of workers that have gone silent, and tidies up after callers that have. */
@ApplicationScoped
public class LeaseReaper {
    private static final int JOBS_PER_TRANSACTION = 20;

    private final Transactions transactions;
    private final JobQueue jobs;
    private final WorkerStore workers;
    private final JobEndings endings;
    private final Dispatcher dispatcher;
    private final LeaseTerms terms;
    private final RunMetrics metrics;
    private final Clock clock;
    private volatile Instant graceEnd = Instant.MIN;

    LeaseReaper(
            Transactions transactions,
            JobQueue jobs,
            WorkerStore workers,
            JobEndings endings,
            Dispatcher dispatcher,
            LeaseTerms terms,
            RunMetrics metrics,
            Clock clock) {
        this.transactions = transactions;
        this.jobs = jobs;
        this.workers = workers;
        this.endings = endings;
        this.dispatcher = dispatcher;
        this.terms = terms;
        this.metrics = metrics;
        this.clock = clock;
    }

    public Uni<Void> runOnce() {
        return (clock.instant().isBefore(graceEnd) ? Steps.done() : forEachOverdue(JobState.LEASED, this::expire))
                .chain(() -> forEachOverdue(JobState.DONE, job -> jobs.remove(job.id)))
                .chain(() -> transactions.run(() -> workers.forgetSilentFor(terms.duration())))
                // No heartbeat gets through while the database is down, so workers get one lease's time afterwards.
                .onFailure()
                .invoke(() -> graceEnd = clock.instant().plus(terms.duration()));
    }

    private Uni<?> expire(JobRow job) {
        metrics.leaseExpired(job.id, job.runId, job.workerName);
        return endings.expire(job);
    }

    private Uni<Void> forEachOverdue(JobState state, Function<JobRow, Uni<?>> step) {
        return Steps.whileFull(
                JOBS_PER_TRANSACTION,
                () -> transactions
                        .run(() -> jobs.lockOverdue(state, JOBS_PER_TRANSACTION)
                                .call(overdue -> Steps.forEach(overdue, step))
                                .map(List::size))
                        .invoke(dispatcher::wakeFor));
    }
}
