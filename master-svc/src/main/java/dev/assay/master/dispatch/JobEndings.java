package dev.assay.master.dispatch;

import static java.util.Objects.requireNonNull;

import dev.assay.master.catalog.SourceScans;
import dev.assay.master.partition.Sweeps;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.metadata.incident.UnreachableRuns;
import dev.assay.metadata.queue.JobKind;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.JobState;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.JobFailure;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** The ways in which a try at a job ends. The caller holds the job's lock. */
@ApplicationScoped
class JobEndings {
    // A caller takes its output within a second, unless its master died.
    private static final Duration OUTPUT_KEPT = Duration.ofMinutes(1);
    private static final int MAX_ERROR = 2000;

    private final JobQueue jobs;
    private final TaskStore tasks;
    private final DataSourceStore sources;
    private final RunCheckpoints checkpoints;
    private final SourceScans scans;
    private final LeaseTerms terms;
    private final Sweeps sweeps;

    JobEndings(
            JobQueue jobs,
            TaskStore tasks,
            DataSourceStore sources,
            RunCheckpoints checkpoints,
            SourceScans scans,
            LeaseTerms terms,
            Sweeps sweeps) {
        this.sweeps = sweeps;
        this.jobs = jobs;
        this.tasks = tasks;
        this.sources = sources;
        this.checkpoints = checkpoints;
        this.scans = scans;
        this.terms = terms;
    }

    /** A run's last report has ended all its tasks. */
    Uni<Void> finish(JobRow job) {
        return switch (job.kind) {
            case RUN -> jobs.remove(job.id);
            case SCAN ->
                jobs.output(job.id)
                        .chain(output -> endScan(job, source -> scans.store(source, output.getTablesList())));
            case SWEEP ->
                jobs.output(job.id)
                        .chain(output -> sweeps.finish(job.id, output.getSweep()))
                        .chain(() -> jobs.remove(job.id));
            case AWAITED -> keepForCaller(job);
        };
    }

    Uni<Void> fail(JobRow job, Problem problem) {
        return switch (job.kind) {
            case RUN ->
                checkpoints
                        .failRest(runId(job), problem.getMessage())
                        .chain(() -> UnreachableRuns.note(runId(job), problem))
                        .chain(() -> jobs.remove(job.id));
            case SCAN -> endScan(job, source -> scans.storeFailure(source, problem));
            case SWEEP -> sweeps.fail(job.id, problem).chain(() -> jobs.remove(job.id));
            case AWAITED -> {
                job.failure =
                        JobFailure.newBuilder().setProblem(problem).build().toByteArray();
                yield keepForCaller(job);
            }
        };
    }

    /** Only runs and sweeps are tried again: a person would rather hear at once, and a scan comes round again. */
    Uni<Void> failAndBackOff(JobRow job, Problem problem) {
        return job.kind == JobKind.RUN || job.kind == JobKind.SWEEP
                ? retry(job, problem, terms.backOffAfter(job.failedTries + 1))
                : fail(job, problem);
    }

    Uni<Void> expire(JobRow job) {
        return retry(
                job,
                Problems.problem("", Problem.Reason.NO_WORKER, "worker " + job.workerName + " stopped answering"),
                Duration.ZERO);
    }

    Uni<Void> release(JobRow job) {
        return requeue(job, "", Duration.ZERO);
    }

    private Uni<Void> retry(JobRow job, Problem problem, Duration delay) {
        job.failedTries++;
        return job.failedTries < LeaseTerms.MAX_TRIES
                ? requeue(job, problem.getMessage(), delay)
                : fail(
                        job,
                        problem.toBuilder()
                                .setMessage(problem.getMessage() + " (tried " + job.failedTries + " times)")
                                .build());
    }

    private Uni<Void> requeue(JobRow job, String error, Duration delay) {
        job.state = JobState.QUEUED;
        job.workerName = "";
        return jobs.setDueAfter(List.of(job.id), delay)
                .call(() -> job.kind == JobKind.RUN
                        ? tasks.requeue(runId(job), job.failedTries, Texts.cut(error, MAX_ERROR))
                        : jobs.clearOutput(job.id));
    }

    private Uni<Void> endScan(JobRow job, Function<DataSourceRow, Uni<Void>> store) {
        return sources.lock(requireNonNull(job.dataSourceId))
                .chain(source -> source.map(store).orElseGet(Steps::done))
                .chain(() -> jobs.remove(job.id));
    }

    private Uni<Void> keepForCaller(JobRow job) {
        job.state = JobState.DONE;
        job.sealedJob = null;
        return jobs.setDueAfter(List.of(job.id), OUTPUT_KEPT);
    }

    private static long runId(JobRow job) {
        return requireNonNull(job.runId);
    }
}
