package dev.assay.master.dispatch;

import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobState;
import dev.assay.metadata.queue.QueueRank;
import dev.assay.metadata.queue.WorkerStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.v1.Job;
import dev.assay.v1.JobFailure;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Jobs that a person waits for. They go through the queue, since the worker may be on another master's stream. */
@ApplicationScoped
public class AwaitedJobs {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration WAIT_FOR_ANY_WORKER = Duration.ofSeconds(20);
    private static final Duration WAIT_FOR_ANSWER = Duration.ofMinutes(5);

    private final Transactions transactions;
    private final JobQueue jobs;
    private final WorkerStore workers;
    private final Dispatcher dispatcher;
    private final LeaseTerms terms;
    private final Secrets secrets;
    private final Clock clock;

    AwaitedJobs(
            Transactions transactions,
            JobQueue jobs,
            WorkerStore workers,
            Dispatcher dispatcher,
            LeaseTerms terms,
            Secrets secrets,
            Clock clock) {
        this.transactions = transactions;
        this.jobs = jobs;
        this.workers = workers;
        this.dispatcher = dispatcher;
        this.terms = terms;
        this.secrets = secrets;
        this.clock = clock;
    }

    /** Call it outside any transaction. The job is withdrawn if the caller goes away. */
    public Uni<Answer> ask(Job job) {
        byte[] sealed = secrets.sealBytes(job.toByteArray());
        return transactions
                .run(() -> jobs.addAwaited(job.getDataSource().getId(), sealed, QueueRank.awaited(clock.instant())))
                .invoke(dispatcher::wake)
                .chain(id -> answer(id, WorkerLabels.neededFor(job))
                        .eventually(() -> transactions.run(() -> jobs.remove(id))));
    }

    private Uni<Answer> answer(long id, Set<String> labels) {
        AtomicLong polls = new AtomicLong();
        return Multi.createBy()
                .repeating()
                .uni(() -> transactions.run(() -> poll(id, labels, POLL.multipliedBy(polls.getAndIncrement()))))
                .withDelay(POLL)
                .whilst(Optional::isEmpty)
                .collect()
                .last()
                .map(Optional::orElseThrow);
    }

    private Uni<Optional<Answer>> poll(long id, Set<String> labels, Duration waited) {
        return jobs.findById(id).chain(job -> {
            if (job.state == JobState.DONE) {
                Optional<Problem> failure = Optional.ofNullable(job.failure)
                        .map(bytes -> Messages.read(JobFailure.parser(), bytes).getProblem());
                return jobs.output(id).map(output -> Optional.of(new Answer(output, failure)));
            }
            if (waited.compareTo(WAIT_FOR_ANSWER) > 0) {
                throw Refusal.of(
                        "",
                        Problem.Reason.TIMED_OUT,
                        (job.state == JobState.QUEUED
                                        ? "the workers, or the source's max_concurrency, left no room"
                                        : "the worker did not finish")
                                + " within " + WAIT_FOR_ANSWER.toMinutes() + " minutes");
            }
            return (job.state == JobState.QUEUED && waited.compareTo(WAIT_FOR_ANY_WORKER) > 0
                            ? requireWorker(labels)
                            : Steps.done())
                    .replaceWith(Optional.<Answer>empty());
        });
    }

    private Uni<Void> requireWorker(Set<String> labels) {
        return workers.labelsSeenWithin(terms.duration())
                .invoke(pools -> {
                    if (pools.stream().noneMatch(pool -> pool.containsAll(labels))) {
                        throw Refusal.of(
                                "",
                                Problem.Reason.NO_WORKER,
                                pools.isEmpty()
                                        ? "no worker is connected, and only workers reach data sources"
                                        : "no worker has all of the worker_labels " + labels
                                                + " in its ASSAY_WORKER_LABELS");
                    }
                })
                .replaceWithVoid();
    }

    /** What a worker found, or why it could not. */
    public record Answer(JobOutput output, Optional<Problem> failure) {
        public JobOutput orRefuse(String field) {
            if (failure.isPresent()) {
                throw Refusal.of(
                        List.of(failure.get().toBuilder().setField(field).build()));
            }
            return output;
        }
    }
}
