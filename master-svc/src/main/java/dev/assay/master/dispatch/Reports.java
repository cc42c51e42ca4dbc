package dev.assay.master.dispatch;

import static java.util.Objects.requireNonNull;

import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Locking;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Stores workers' reports, if their fencing tokens are still good. Each method is one transaction. */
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

    /**
     * Stores the usual reports, which go on with a run or finish it, without waiting for any dataset. Each must be of
     * another job.
     *
     * @return the jobs whose report was stored. The others are for {@link #storeOne}
     */
    Uni<Set<Long>> storeMany(List<ReportRequest> reports) {
        List<Long> jobIds =
                reports.stream().map(report -> report.getKey().getJobId()).toList();
        return transactions.run(() -> jobs.progress(jobIds, Locking.WAIT).chain(found -> {
            Map<Long, ReportRequest> byRun = new HashMap<>();
            for (ReportRequest report : reports) {
                JobQueue.Progress job = found.get(report.getKey().getJobId());
                if (job != null
                        && job.runId() != 0
                        && terms.honours(job, report.getKey())
                        && report.getSequence() > job.lastSequence()) {
                    byRun.put(job.runId(), report);
                }
            }
            return checkpoints
                    .store(byRun, Locking.SKIP)
                    .map(runIds -> runIds.stream()
                            .map(runId -> requireNonNull(byRun.get(runId)))
                            .toList())
                    .chain(this::advance);
        }));
    }

    /** Stores any report, and waits for what it needs. It is refused if its lease is no longer held. */
    Uni<Void> storeOne(ReportRequest report) {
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

    private Uni<Set<Long>> advance(List<ReportRequest> stored) {
        Set<Long> finished = new HashSet<>();
        Map<Long, Integer> goingOn = new HashMap<>();
        for (ReportRequest report : stored) {
            if (report.hasFinished()) {
                finished.add(report.getKey().getJobId());
            } else {
                goingOn.put(report.getKey().getJobId(), report.getSequence());
            }
        }
        return jobs.removeAll(finished)
                .chain(() -> jobs.advance(goingOn, terms.duration()))
                .replaceWith(() -> stored.stream()
                        .map(report -> report.getKey().getJobId())
                        .collect(Collectors.toSet()));
    }

    private Uni<Optional<JobRow>> lockIfHeld(LeaseKey key) {
        return jobs.lock(key.getJobId()).map(found -> found.filter(job -> terms.honours(job.progress(), key)));
    }

    private Uni<?> store(JobRow job, ReportRequest report) {
        job.lastSequence = report.getSequence();
        if (job.runId != null) {
            return checkpoints.store(Map.of(job.runId, report), Locking.WAIT);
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
