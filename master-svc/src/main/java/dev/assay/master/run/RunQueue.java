package dev.assay.master.run;

import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.QueueRank;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.Collection;
import java.util.List;

/** Puts runs into the queue and takes them out, in the open transaction. */
@ApplicationScoped
public class RunQueue {
    private final RunStore runs;
    private final TaskStore tasks;
    private final JobQueue jobs;
    private final Clock clock;

    RunQueue(RunStore runs, TaskStore tasks, JobQueue jobs, Clock clock) {
        this.runs = runs;
        this.tasks = tasks;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** The caller holds the dataset's lock, and wakes the dispatcher once it has committed. */
    public Uni<RunRow> add(DatasetRow dataset, List<CheckRow> checks, Interval interval, Run.Trigger trigger) {
        RunRow run = new RunRow();
        run.datasetId = dataset.id;
        run.executionDate = interval.start();
        run.intervalEnd = interval.end();
        run.triggerKind = trigger;
        run.createdAt = clock.instant();
        int weight = checks.stream().mapToInt(check -> check.weight).max().orElseThrow();
        long rank = trigger == Run.Trigger.BACKFILL
                ? QueueRank.backfill(run.createdAt, weight)
                : QueueRank.ordinary(run.createdAt, weight);
        return runs.add(run)
                .call(() ->
                        tasks.addAll(run, checks.stream().map(check -> check.id).toList()))
                .call(() -> jobs.addRun(dataset.dataSourceId, run.id, rank));
    }

    /** Returns the number of tasks that had not ended. */
    public Uni<Integer> cancel(Collection<Long> runIds, String reason) {
        return jobs.removeRuns(runIds).chain(() -> tasks.cancel(runIds, reason, clock.instant()));
    }

    public Uni<Integer> cancelAllOfSource(long sourceId, String reason) {
        return jobs.runsOfSource(sourceId).chain(runIds -> cancel(runIds, reason));
    }

    public Uni<Integer> cancelAllOfDataset(long datasetId, String reason) {
        return jobs.runsOfDataset(datasetId).chain(runIds -> cancel(runIds, reason));
    }
}
