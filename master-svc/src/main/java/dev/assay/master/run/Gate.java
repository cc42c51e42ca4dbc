package dev.assay.master.run;

import dev.assay.master.access.LongCall;
import dev.assay.master.access.LongCalls;
import dev.assay.master.history.ResultMessages;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.ResultReader;
import dev.assay.metadata.run.RunOutcomes;
import dev.assay.metadata.run.RunOutcomes.Finding;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.Task;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Waits for the runs of a quality gate. It asks the database, since any master may store their results. */
@ApplicationScoped
class Gate {
    private static final LongCalls.Kind GATES = new LongCalls.Kind("waiting gates", 500, 400);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);
    private static final long MAX_TIMEOUT_SECONDS = 86_400;
    private static final long SHORTEST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    private static final int MAX_RESULTS = 1000;

    private final Transactions transactions;
    private final TaskStore tasks;
    private final ResultReader results;
    private final LongCalls calls;

    Gate(Transactions transactions, TaskStore tasks, ResultReader results, LongCalls calls) {
        this.transactions = transactions;
        this.tasks = tasks;
        this.results = results;
        this.calls = calls;
    }

    /** Call it on the RPC's own thread. {@code trigger} queues the runs, or finds those of an earlier request. */
    Uni<RunGateResponse> await(RunGateRequest request, Supplier<Uni<RunGateResponse>> trigger) {
        Duration timeout = timeout(request);
        LongCall call = calls.open(GATES);
        return Uni.createFrom()
                .deferred(trigger::get)
                .chain(queued -> {
                    List<Long> runIds =
                            queued.getRunsList().stream().map(Run::getId).toList();
                    return Multi.createBy()
                            .repeating()
                            .uni(() -> transactions
                                    .run(() -> calls.requireWanted(call).chain(() -> openTasks(runIds)))
                                    .map(open -> new Poll(
                                            open, open == 0 || call.age().compareTo(timeout) >= 0))
                                    .call(poll -> poll.isLast() ? Steps.done() : pause(call.age(), timeout)))
                            .whilst(poll -> !poll.isLast())
                            .collect()
                            .last()
                            .chain(last -> transactions.run(() -> judge(queued, runIds, last.openTasks())));
                })
                .onTermination()
                .invoke(() -> calls.close(call));
    }

    private Uni<Integer> openTasks(List<Long> runIds) {
        return tasks.countByState(runIds)
                .map(counts -> counts.getOrDefault(Task.State.QUEUED, 0) + counts.getOrDefault(Task.State.RUNNING, 0));
    }

    private Uni<RunGateResponse> judge(RunGateResponse queued, List<Long> runIds, int openTasks) {
        return RunOutcomes.lackingRows(runIds)
                .chain(lackingRows -> RunOutcomes.findings(runIds)
                        .chain(findings -> worst(findings)
                                .map(shown -> Verdicts.judge(queued, openTasks, findings, lackingRows)
                                        .addAllResults(shown)
                                        .build())));
    }

    private Uni<List<Result>> worst(List<Finding> findings) {
        List<Long> ids = findings.stream()
                .sorted(Comparator.comparing(Finding::state, Verdicts.worstFirst()))
                .limit(MAX_RESULTS)
                .map(Finding::resultId)
                .toList();
        return results.withIds(ids)
                .map(rows -> rows.stream()
                        .map(ResultMessages::of)
                        .sorted(Comparator.comparing(Result::getState, Verdicts.worstFirst()))
                        .toList())
                .map(sorted -> Slice.fit(sorted, MAX_RESULTS));
    }

    // A tenth of the wait so far: a short run is answered soon, and a long one costs few queries.
    private static Uni<Void> pause(Duration waited, Duration timeout) {
        long millis = Math.min(Math.max(waited.toMillis() / 10, SHORTEST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
        long left = Math.max(1, timeout.minus(waited).toMillis());
        return Uni.createFrom().voidItem().onItem().delayIt().by(Duration.ofMillis(Math.min(millis, left)));
    }

    private static Duration timeout(RunGateRequest request) {
        if (!request.hasTimeout()) {
            return DEFAULT_TIMEOUT;
        }
        long seconds = request.getTimeout().getSeconds();
        if (seconds < 0 || seconds > MAX_TIMEOUT_SECONDS || request.getTimeout().getNanos() < 0) {
            throw Refusal.of(
                    "timeout",
                    Problem.Reason.OUT_OF_RANGE,
                    "must be from 0 to 24 hours",
                    "min",
                    0,
                    "max",
                    MAX_TIMEOUT_SECONDS);
        }
        return Duration.ofSeconds(seconds, request.getTimeout().getNanos());
    }

    private record Poll(int openTasks, boolean isLast) {}
}
