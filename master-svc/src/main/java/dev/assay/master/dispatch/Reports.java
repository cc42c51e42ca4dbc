package dev.assay.master.dispatch;

import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.JobState;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** Takes a worker's report in one transaction, if its fencing token is still good. */
@ApplicationScoped
class Reports {
    private final Transactions transactions;
    private final JobQueue jobs;
    private final RunCheckpoints checkpoints;
    private final JobEndings endings;
    private final LeaseTerms terms;

    Reports(
            Transactions transactions,
            JobQueue jobs,
            RunCheckpoints checkpoints,
            JobEndings endings,
            LeaseTerms terms) {
        this.transactions = transactions;
        this.jobs = jobs;
        this.checkpoints = checkpoints;
        this.endings = endings;
        this.terms = terms;
    }

    Uni<Void> accept(ReportRequest report) {
        Problems problems = new Problems();
        problems.range("sequence", report.getSequence(), 1, Integer.MAX_VALUE);
        if (report.getTaskOutcomesList().stream()
                .flatMap(outcome -> outcome.getResultsList().stream())
                .anyMatch(result -> result.getStateValue() == 0 || result.getState() == Result.State.UNRECOGNIZED)) {
            problems.add("task_outcomes", Problem.Reason.REQUIRED, "each result needs a state");
        }
        problems.throwIfAny();
        return transactions.run(() -> lockIfHeld(report.getKey()).chain(held -> {
            JobRow job =
                    held.orElseThrow(() -> Refusal.of("key", Problem.Reason.CONFLICT, "this lease is no longer held"));
            return report.getSequence() <= job.lastSequence
                    ? Steps.done()
                    : store(job, report).chain(() -> end(job, report));
        }));
    }

    /** Gives back a lease that never reached its worker. */
    Uni<Void> release(LeaseKey key) {
        return transactions.run(
                () -> lockIfHeld(key).chain(held -> held.map(endings::release).orElseGet(Steps::done)));
    }

    private Uni<Optional<JobRow>> lockIfHeld(LeaseKey key) {
        return jobs.lock(key.getJobId())
                .map(found ->
                        found.filter(job -> job.state == JobState.LEASED && job.fencingToken == key.getFencingToken()));
    }

    private Uni<Void> store(JobRow job, ReportRequest report) {
        job.lastSequence = report.getSequence();
        if (job.runId != null) {
            return checkpoints.store(job.runId, report.getTaskOutcomesList(), report.getTaskSamplesList());
        }
        return report.hasOutput() ? jobs.addOutput(job.id, report.getOutput()) : Steps.done();
    }

    private Uni<Void> end(JobRow job, ReportRequest report) {
        return switch (report.getEndCase()) {
            case END_NOT_SET -> jobs.setDueAfter(List.of(job.id), terms.duration());
            case FINISHED -> endings.finish(job);
            case RELEASED -> endings.release(job);
            case FAILURE ->
                report.getFailure().getIsRetryable()
                        ? endings.failAndBackOff(job, report.getFailure().getProblem())
                        : endings.fail(job, report.getFailure().getProblem());
        };
    }
}
