package dev.assay.master.dispatch;

import static java.util.Objects.requireNonNull;

import dev.assay.master.series.Subject;
import dev.assay.master.series.LeaseHistories;
import dev.assay.master.catalog.Sources;
import dev.assay.master.rpc.Problems;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.queue.JobKind;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.run.TaskStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Job;
import dev.assay.v1.Problem;
import dev.assay.v1.Run;
import dev.assay.v1.TaskDefinition;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers all that a worker needs for a job that is about to be leased. */
@ApplicationScoped
class JobStarter {
    private final DataSourceStore sources;
    private final DatasetStore datasets;
    private final RunStore runs;
    private final TaskStore tasks;
    private final JobQueue jobs;
    private final RunQueue runQueue;
    private final JobEndings endings;
    private final JobMessages messages;
    private final QueriedMasks masks;
    private final LeaseHistories histories;
    private final Secrets secrets;
    private final Clock clock;

    JobStarter(
            DataSourceStore sources,
            DatasetStore datasets,
            RunStore runs,
            TaskStore tasks,
            JobQueue jobs,
            RunQueue runQueue,
            JobEndings endings,
            JobMessages messages,
            QueriedMasks masks,
            LeaseHistories histories,
            Secrets secrets,
            Clock clock) {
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
        this.clock = clock;
    }

    /** Empty if the job cannot start. It is then ended, so that it does not block the queue. */
    Uni<Optional<Job>> start(JobRow job, String workerName) {
        return Uni.createFrom()
                .deferred(() -> job.kind == JobKind.AWAITED ? startAwaited(job) : startOnSavedSource(job, workerName))
                .onFailure(WrongKeyException.class)
                .recoverWithUni(failure -> endings.fail(
                                job,
                                Problems.problem("", Problem.Reason.SOURCE_ERROR, String.valueOf(failure.getMessage())))
                        .replaceWith(Optional.empty()));
    }

    private Uni<Optional<Job>> startAwaited(JobRow job) {
        return Uni.createFrom()
                .item(Optional.of(Messages.read(Job.parser(), secrets.openBytes(requireNonNull(job.sealedJob)))));
    }

    private Uni<Optional<Job>> startOnSavedSource(JobRow job, String workerName) {
        return sources.findById(requireNonNull(job.dataSourceId)).chain(source -> {
            if (source == null || !source.isActive) {
                return drop(job);
            }
            return job.kind == JobKind.SCAN
                    ? Uni.createFrom().item(Optional.of(JobMessages.scan(messages.withPassword(source))))
                    : tasks.open(requireNonNull(job.runId))
                            .chain(open -> open.isEmpty()
                                    ? drop(job)
                                    : startRun(source, open, workerName).map(Optional::of));
        });
    }

    private Uni<Job> startRun(DataSourceRow source, List<OpenTask> open, String workerName) {
        Instant now = clock.instant();
        Set<String> otherSources = open.stream()
                .flatMap(task -> task.check().otherSourceNames.stream())
                .collect(Collectors.toSet());
        return runs.findById(open.get(0).task().runId)
                .invoke(run -> run.startedAt = Objects.requireNonNullElse(run.startedAt, now))
                .call(run -> tasks.start(run.id, workerName, now))
                .chain(run -> datasets.findById(run.datasetId)
                        .chain(dataset -> masks.addTo(checkJob(dataset, run, open), source.id))
                        .chain(checks -> histories.addTo(checks, open.stream().map(Subject::of).toList()))
                        .chain(checks -> messages.on(source, otherSources)
                                .map(job -> job.setRunChecks(checks).build())));
    }

    private static CheckJob checkJob(DatasetRow dataset, RunRow run, List<OpenTask> open) {
        Instant start = requireNonNull(run.startedAt);
        // A backfill's last interval may not be over, and its end would make fresh data look late.
        Instant now =
                run.triggerKind == Run.Trigger.BACKFILL && run.intervalEnd.isBefore(start) ? run.intervalEnd : start;
        return JobMessages.checks(dataset, new Interval(run.executionDate, run.intervalEnd), now)
                .setRunId(run.id)
                .addAllTasks(open.stream()
                        .map(task -> TaskDefinition.newBuilder()
                                .setTaskId(task.task().id)
                                .setCheckName(task.check().checkName)
                                .setCheckYml(task.check().checkYml)
                                .build())
                        .toList())
                .build();
    }

    private Uni<Optional<Job>> drop(JobRow job) {
        Uni<?> dropped =
                job.runId == null ? jobs.remove(job.id) : runQueue.cancel(List.of(job.runId), Sources.SWITCHED_OFF);
        return dropped.replaceWith(Optional.empty());
    }
}
