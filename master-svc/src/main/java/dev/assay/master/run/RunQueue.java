package dev.assay.master.run;

import static java.util.Objects.requireNonNull;

import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.QueueRank;
import dev.assay.metadata.result.ResultWriter;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunBatches;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts runs into the queue and takes them out, in the open transaction. */
@ApplicationScoped
public class RunQueue {
    private final RunBatches runs;
    private final TaskStore tasks;
    private final JobQueue jobs;
    private final Clock clock;
    private final ResultWriter results;

    RunQueue(RunBatches runs, TaskStore tasks, JobQueue jobs, Clock clock, ResultWriter results) {
        this.results = results;
        this.runs = runs;
        this.tasks = tasks;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** The caller holds the dataset's lock, and wakes the dispatcher once it has committed. */
    public Uni<RunRow> add(DatasetRow dataset, List<CheckRow> checks, Interval interval, Run.Trigger trigger) {
        return add(dataset, checks, List.of(interval), trigger).map(added -> added.get(0));
    }

    /** The same, with a run for each interval. */
    public Uni<List<RunRow>> add(
            DatasetRow dataset, List<CheckRow> checks, List<Interval> intervals, Run.Trigger trigger) {
        int weight = checks.stream().mapToInt(check -> check.weight).max().orElseThrow();
        return add(
                List.of(new Order(dataset, weight, intervals)),
                checks.stream().map(check -> check.id).toList(),
                trigger);
    }

    /** The same, for many datasets and all their checks. An interval that has had its scheduled run is left out. */
    public Uni<List<RunRow>> addScheduled(List<Order> orders) {
        return add(orders, List.of(), Run.Trigger.SCHEDULE);
    }

    /** Stores a sweep's own results of one check, each as a run that needs no worker. */
    public Uni<List<RunRow>> addEnded(DatasetRow dataset, CheckRow check, Map<Interval, Result> found) {
        return addEnded(
                dataset,
                found.keySet(),
                Run.Trigger.SWEEP,
                List.of(check.id),
                (run, task) -> requireNonNull(found.get(new Interval(run.executionDate, run.intervalEnd))));
    }

    /** Stores results that were found elsewhere, by the ids of their checks, as one such run. */
    public Uni<List<RunRow>> addEnded(
            DatasetRow dataset, Interval interval, Run.Trigger trigger, Map<Long, Result> found) {
        return addEnded(
                dataset,
                List.of(interval),
                trigger,
                found.keySet(),
                (run, task) -> requireNonNull(found.get(task.checkId())));
    }

    private Uni<List<RunRow>> addEnded(
            DatasetRow dataset,
            Collection<Interval> intervals,
            Run.Trigger trigger,
            Collection<Long> checkIds,
            BiFunction<RunRow, OpenTask, Result> found) {
        Instant now = clock.instant();
        return runs.addAll(intervals.stream()
                        .map(interval -> run(dataset, interval, trigger, now))
                        .toList())
                .call(added -> {
                    Map<Long, RunRow> byId =
                            added.stream().collect(Collectors.toMap(run -> run.id, Function.identity()));
                    return tasks.addAll(byId.keySet(), checkIds)
                            .chain(() -> runs.markStarted(byId.keySet(), now))
                            .chain(() -> tasks.openInRuns(byId.keySet(), Integer.MAX_VALUE))
                            .call(open ->
                                    tasks.start(open.stream().collect(Collectors.toMap(OpenTask::id, task -> "")), now))
                            .map(open -> open.stream()
                                    .map(task -> ended(requireNonNull(byId.get(task.runId())), task, found))
                                    .toList())
                            .chain(ended -> results.write(ended, now));
                });
    }

    private static ResultWriter.TaskResults ended(
            RunRow run, OpenTask task, BiFunction<RunRow, OpenTask, Result> found) {
        return new ResultWriter.TaskResults(run, task, List.of(found.apply(run, task)));
    }

    public Uni<Void> markAsBackfill(List<RunRow> added) {
        return runs.markAsBackfill(added);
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

    private Uni<List<RunRow>> add(List<Order> orders, List<Long> checkIds, Run.Trigger trigger) {
        Instant now = clock.instant();
        Map<Long, Order> byDataset =
                orders.stream().collect(Collectors.toMap(order -> order.dataset().id, Function.identity()));
        List<RunRow> wanted = orders.stream()
                .flatMap(order ->
                        order.intervals().stream().map(interval -> run(order.dataset(), interval, trigger, now)))
                .toList();
        if (wanted.isEmpty()) {
            return Uni.createFrom().item(wanted);
        }
        return runs.addAll(wanted)
                .call(added -> tasks.addAll(added.stream().map(run -> run.id).toList(), checkIds))
                .call(added -> jobs.addRuns(added.stream()
                        .map(run -> job(run, requireNonNull(byDataset.get(run.datasetId))))
                        .toList()));
    }

    private static RunRow run(DatasetRow dataset, Interval interval, Run.Trigger trigger, Instant now) {
        RunRow run = new RunRow();
        run.datasetId = dataset.id;
        run.executionDate = interval.start();
        run.intervalEnd = interval.end();
        run.triggerKind = trigger;
        run.createdAt = now;
        return run;
    }

    private static JobQueue.NewRun job(RunRow run, Order order) {
        long rank = run.triggerKind == Run.Trigger.BACKFILL
                ? QueueRank.backfill(run.createdAt, order.weight())
                : QueueRank.ordinary(run.createdAt, order.weight());
        return new JobQueue.NewRun(order.dataset().dataSourceId, run.id, rank);
    }

    /** Runs of one dataset. {@code weight} is the highest among their checks. */
    public record Order(DatasetRow dataset, int weight, List<Interval> intervals) {}
}
