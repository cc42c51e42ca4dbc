package dev.assay.master.dispatch;

import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Outages;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskOutcome;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** Stores the reports that arrive during one transaction together in the next. A bad one never spoils the others. */
@ApplicationScoped
class GroupCommit {
    private static final int REPORTS_PER_TRANSACTION = 500;
    private static final int BYTES_PER_TRANSACTION = 4 * 1024 * 1024;
    // A larger report is a batch in itself, and would keep the small ones waiting.
    private static final int MAX_GROUPED_BYTES = 32 * 1024;
    // Workers repeat their reports while the database is away, which must not fill the memory.
    private static final int MAX_WAITING_BYTES = 64 * 1024 * 1024;
    private static final int BYTES_TO_HOLD_ONE = 512;
    private static final int BYTES_FOR_SECOND_LOOP = 128 * 1024;

    private final Reports reports;
    private final Dispatcher dispatcher;
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final Semaphore memory = new Semaphore(MAX_WAITING_BYTES);
    private final SerialLoop loop = new SerialLoop("store reports", this::runOnce);
    // Joins in under load, so that the database has one batch to work on while the master prepares the other.
    private final SerialLoop secondLoop = new SerialLoop("store reports", this::runOnce);

    GroupCommit(Reports reports, Dispatcher dispatcher) {
        this.reports = reports;
        this.dispatcher = dispatcher;
    }

    /** Each is told once: at its commit, or of why there was none. */
    void accept(List<Waiting> arrived) {
        for (Waiting one : arrived) {
            ReportRequest report = one.report();
            Optional<RuntimeException> flaw = flaw(report);
            if (flaw.isPresent()) {
                one.listener().refused(report, flaw.get());
            } else if (report.hasFailure()
                    || report.hasReleased()
                    || report.hasOutput()
                    || one.bytes() > MAX_GROUPED_BYTES) {
                storeAlone(one);
            } else if (memory.tryAcquire(one.bytes())) {
                waiting.add(one);
            } else {
                one.listener()
                        .refused(
                                report,
                                Status.UNAVAILABLE
                                        .withDescription("too many reports are waiting")
                                        .asRuntimeException());
            }
        }
        wake();
    }

    private void wake() {
        loop.wake();
        if (MAX_WAITING_BYTES - memory.availablePermits() > BYTES_FOR_SECOND_LOOP) {
            secondLoop.wake();
        }
    }

    private Uni<Void> runOnce() {
        Map<Long, Waiting> batch = new LinkedHashMap<>();
        int bytes = 0;
        while (batch.size() < REPORTS_PER_TRANSACTION && bytes < BYTES_PER_TRANSACTION) {
            Waiting next = waiting.poll();
            if (next == null) {
                break;
            }
            memory.release(next.bytes());
            bytes += next.bytes();
            if (batch.putIfAbsent(next.report().getKey().getJobId(), next) != null) {
                storeAlone(next);
            }
        }
        if (!waiting.isEmpty()) {
            wake();
        }
        return batch.isEmpty() ? Steps.done() : store(List.copyOf(batch.values()));
    }

    private Uni<Void> store(List<Waiting> batch) {
        return reports.storeMany(batch.stream().map(Waiting::report).toList())
                .onItemOrFailure()
                .transformToUni((stored, failure) -> failure == null ? answer(batch, stored) : narrow(batch, failure));
    }

    private Uni<Void> answer(List<Waiting> batch, Set<Long> storedJobIds) {
        Map<Listener, List<ReportRequest>> stored = new HashMap<>();
        for (Waiting one : batch) {
            if (storedJobIds.contains(one.report().getKey().getJobId())) {
                stored.computeIfAbsent(one.listener(), listener -> new ArrayList<>())
                        .add(one.report());
            } else {
                storeAlone(one);
            }
        }
        stored.forEach(Listener::stored);
        // A job that ends frees room under its source's cap.
        if (batch.stream().anyMatch(one -> one.report().hasFinished())) {
            dispatcher.wake();
        }
        return Steps.done();
    }

    /** Halves the batch until the report that fails stands alone. */
    private Uni<Void> narrow(List<Waiting> batch, Throwable failure) {
        if (batch.size() == 1 || Outages.isOutage(failure)) {
            batch.forEach(one -> one.listener().refused(one.report(), failure));
            return Steps.done();
        }
        int half = batch.size() / 2;
        return store(batch.subList(0, half)).chain(() -> store(batch.subList(half, batch.size())));
    }

    private void storeAlone(Waiting one) {
        reports.storeOne(one.report())
                .subscribe()
                .with(
                        ignored -> {
                            one.listener().stored(List.of(one.report()));
                            if (one.report().getEndCase() != ReportRequest.EndCase.END_NOT_SET) {
                                dispatcher.wake();
                            }
                        },
                        failure -> one.listener().refused(one.report(), failure));
    }

    private static Optional<RuntimeException> flaw(ReportRequest report) {
        Problems problems = new Problems();
        problems.range("sequence", report.getSequence(), 1, Integer.MAX_VALUE);
        for (TaskOutcome outcome : report.getTaskOutcomesList()) {
            for (Result result : outcome.getResultsList()) {
                if (result.getStateValue() == 0 || result.getState() == Result.State.UNRECOGNIZED) {
                    problems.add("task_outcomes", Problem.Reason.REQUIRED, "each result needs a state");
                }
            }
            List<Integer> indexes = outcome.getStatementIndexesList();
            if (!indexes.isEmpty()
                    && (indexes.size() != outcome.getResultsCount()
                            || Collections.min(indexes) < 0
                            || Collections.max(indexes) >= report.getStatementsCount())) {
                problems.add(
                        "task_outcomes",
                        Problem.Reason.INVALID,
                        "statement_indexes must name a statement for each result");
            }
        }
        return problems.count() == 0
                ? Optional.empty()
                : Optional.of(Refusal.of(problems.list().subList(0, 1)));
    }

    /** A report, and who waits for it. */
    record Waiting(ReportRequest report, Listener listener) {
        int bytes() {
            return BYTES_TO_HOLD_ONE + report.getSerializedSize();
        }
    }

    /** Hears what became of reports. Those that were committed together come in one call. */
    interface Listener {
        void stored(List<ReportRequest> reports);

        void refused(ReportRequest report, Throwable reason);
    }
}
