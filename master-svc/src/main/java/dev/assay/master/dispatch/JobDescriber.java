package dev.assay.master.dispatch;

import static java.util.Objects.requireNonNull;

import dev.assay.master.catalog.Sources;
import dev.assay.master.partition.Sweeps;
import dev.assay.master.rpc.Problems;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Interval;
import dev.assay.master.series.LeaseHistories;
import dev.assay.master.series.Subject;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetBriefs;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.SourceQueues.QueuedJob;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunBatches;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.TaskStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.v1.CheckJob;
import dev.assay.v1.DataSource;
import dev.assay.v1.Job;
import dev.assay.v1.Problem;
import dev.assay.v1.Run;
import dev.assay.v1.TaskDefinition;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gathers all that workers need for the jobs of one claim. */
@ApplicationScoped
class JobDescriber {
    // These bound a claim's memory, and are well above what one run can have. The runs past them wait for the next.
    private static final int MAX_TASKS = 20_000;
    private static final int MAX_BYTES = 16 * 1024 * 1024;

    private final DataSourceStore sources;
    private final DatasetBriefs datasets;
    private final RunBatches runs;
    private final TaskStore tasks;
    private final JobQueue jobs;
    private final RunQueue runQueue;
    private final JobEndings endings;
    private final JobMessages messages;
    private final QueriedMasks masks;
    private final LeaseHistories histories;
    private final Secrets secrets;
    private final Sweeps sweeps;

    JobDescriber(
            DataSourceStore sources,
            DatasetBriefs datasets,
            RunBatches runs,
            TaskStore tasks,
            JobQueue jobs,
            RunQueue runQueue,
            JobEndings endings,
            JobMessages messages,
            QueriedMasks masks,
            LeaseHistories histories,
            Secrets secrets,
            Sweeps sweeps) {
        this.sweeps = sweeps;
        this.sources = sources;
        this.datasets = datasets;
        this.runs = runs;
        this.tasks = tasks;
        this.jobs = jobs;
        this.runQueue = runQueue;
        this.endings = endings;
        this.messages = messages;
        this.masks = masks;
        this.histories = histories;
        this.secrets = secrets;
    }

    /** The checks of a job that is a saved run. */
    static Optional<CheckJob> runOf(Job job) {
        if (job.hasCheckPartition()) {
            return Optional.of(job.getCheckPartition());
        }
        return job.hasRunChecks() ? Optional.of(job.getRunChecks()) : Optional.empty();
    }

    /** A job that cannot start is left out, and is ended so that it does not block the queue. */
    Uni<List<Described>> describe(List<QueuedJob> rows, Instant now) {
        Batch batch = new Batch(now);
        return batch.read(rows).chain(() -> Steps.map(rows, row -> describe(row, batch)));
    }

    private Uni<Described> describe(QueuedJob row, Batch batch) {
        Uni<Job> job;
        try {
            job = switch (row.kind()) {
                case AWAITED -> jobs.findById(row.id()).map(this::unseal);
                case SCAN ->
                    batch.source(row.sourceId())
                            .map(JobMessages::scan)
                            .map(Uni.createFrom()::item)
                            .orElseGet(() -> drop(row));
                case SWEEP -> sweep(row, batch);
                case RUN -> run(row, batch);
            };
        } catch (WrongKeyException e) {
            job = Uni.createFrom().failure(e);
        }
        return job.onFailure(WrongKeyException.class)
                .recoverWithUni(failure -> jobs.findById(row.id())
                        .chain(stored -> endings.fail(
                                stored,
                                Problems.problem(
                                        "", Problem.Reason.SOURCE_ERROR, String.valueOf(failure.getMessage()))))
                        .chain(JobDescriber::nothing))
                .onItem()
                .ifNotNull()
                .transform(found -> new Described(row, found));
    }

    private Job unseal(JobRow row) {
        return Messages.read(Job.parser(), secrets.openBytes(requireNonNull(row.sealedJob)));
    }

    private Uni<Job> sweep(QueuedJob row, Batch batch) {
        Optional<DataSource> source = batch.source(row.sourceId());
        return source.isEmpty()
                ? drop(row)
                : sweeps.start(row.id())
                        .chain(sweep -> sweep.isEmpty()
                                ? drop(row)
                                : Uni.createFrom()
                                        .item(Job.newBuilder()
                                                .setDataSource(source.get())
                                                .setSweep(sweep.get())
                                                .build()));
    }

    private Uni<Job> run(QueuedJob row, Batch batch) {
        if (row.runId() >= batch.firstUnreadRunId || batch.bytes > MAX_BYTES) {
            return nothing();
        }
        Optional<DataSource> source = batch.source(row.sourceId());
        List<OpenTask> open = batch.tasksByRun.getOrDefault(row.runId(), List.of());
        RunRow run = batch.runsById.get(row.runId());
        DatasetRow dataset = run == null ? null : batch.datasetsById.get(run.datasetId);
        if (source.isEmpty() || open.isEmpty() || run == null || dataset == null) {
            return drop(row);
        }
        Job.Builder job = Job.newBuilder()
                .setDataSource(source.get())
                .addAllOtherDataSources(batch.otherSources(open, row.sourceId()));
        return masks.addTo(checkJob(dataset, run, open, batch.now), row.sourceId(), batch.masking)
                .chain(checks -> histories.addTo(
                        checks, open.stream().map(task -> Subject.of(run, task)).toList()))
                .invoke(checks -> batch.bytes += checks.getSerializedSize())
                .map(checks -> (dataset.partitioning == null ? job.setRunChecks(checks) : job.setCheckPartition(checks))
                        .build());
    }

    private static CheckJob checkJob(DatasetRow dataset, RunRow run, List<OpenTask> open, Instant claimedAt) {
        Instant start = Objects.requireNonNullElse(run.startedAt, claimedAt);
        // A backfill's last interval may not be over, and its end would make fresh data look late.
        boolean looksBack = run.triggerKind == Run.Trigger.BACKFILL || run.triggerKind == Run.Trigger.SWEEP;
        Instant now = looksBack && run.intervalEnd.isBefore(start) ? run.intervalEnd : start;
        CheckJob.Builder job = JobMessages.checks(dataset, new Interval(run.executionDate, run.intervalEnd), now)
                .setRunId(run.id);
        open.forEach(task -> job.addTasks(TaskDefinition.newBuilder()
                .setTaskId(task.id())
                .setCheckName(task.checkName())
                .setCheckYml(task.checkYml())));
        return job.build();
    }

    private Uni<Job> drop(QueuedJob row) {
        Uni<?> dropped =
                row.runId() == 0 ? jobs.remove(row.id()) : runQueue.cancel(List.of(row.runId()), Sources.SWITCHED_OFF);
        return dropped.chain(JobDescriber::nothing);
    }

    private static Uni<Job> nothing() {
        return Uni.createFrom().nullItem();
    }

    /** A job in the queue, and its message. */
    record Described(QueuedJob row, Job job) {}

    /** All that is read for one claim, in a fixed number of queries. */
    private final class Batch {
        final Instant now;
        final Map<Long, RunRow> runsById = new HashMap<>();
        final Map<Long, DatasetRow> datasetsById = new HashMap<>();
        final Map<Long, List<OpenTask>> tasksByRun = new HashMap<>();
        final Map<Long, List<DatasetRow>> masking = new HashMap<>();
        long bytes;
        long firstUnreadRunId = Long.MAX_VALUE;

        private final Map<Long, DataSourceRow> sourcesById = new HashMap<>();
        private final Map<String, Long> sourceIdsByName = new HashMap<>();
        private final Map<Long, DataSource> opened = new HashMap<>();

        Batch(Instant now) {
            this.now = now;
        }

        Uni<?> read(List<QueuedJob> rows) {
            List<Long> runIds =
                    rows.stream().map(QueuedJob::runId).filter(id -> id != 0).toList();
            return runs.byId(runIds)
                    .invoke(runsById::putAll)
                    .chain(() -> datasets.byId(
                            runsById.values().stream().map(run -> run.datasetId).toList()))
                    .invoke(datasetsById::putAll)
                    .chain(() -> tasks.openInRuns(runIds, MAX_TASKS))
                    .invoke(this::keep)
                    .chain(open -> sources.activeAmong(open.stream()
                            .flatMap(task -> task.otherSourceNames().stream())
                            .collect(Collectors.toSet())))
                    .invoke(others -> others.forEach(this::keep))
                    .chain(() -> sources.activeWithIds(
                            rows.stream().map(QueuedJob::sourceId).collect(Collectors.toSet())))
                    .invoke(own -> own.forEach(this::keep));
        }

        /** With its password, unless it is switched off or gone. */
        Optional<DataSource> source(long id) {
            return Optional.ofNullable(sourcesById.get(id))
                    .map(row -> opened.computeIfAbsent(id, same -> messages.withPassword(row)));
        }

        List<DataSource> otherSources(List<OpenTask> open, long ownId) {
            return open.stream()
                    .flatMap(task -> task.otherSourceNames().stream())
                    .distinct()
                    .map(name -> sourceIdsByName.getOrDefault(name, ownId))
                    .filter(id -> id != ownId)
                    .flatMap(id -> source(id).stream())
                    .map(JobMessages::asOtherSource)
                    .toList();
        }

        private void keep(List<OpenTask> open) {
            tasksByRun.putAll(open.stream().collect(Collectors.groupingBy(OpenTask::runId)));
            if (open.size() == MAX_TASKS) {
                firstUnreadRunId = open.get(MAX_TASKS - 1).runId();
            }
        }

        private void keep(DataSourceRow source) {
            sourcesById.put(source.id, source);
            sourceIdsByName.put(source.name, source.id);
        }
    }
}
