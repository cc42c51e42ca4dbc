package dev.assay.master.run;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.dispatch.Dispatcher;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Backfill;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.CancelRunsResponse;
import dev.assay.v1.GetRunProgressRequest;
import dev.assay.v1.ListBackfillsRequest;
import dev.assay.v1.ListBackfillsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.RetryRunRequest;
import dev.assay.v1.Run;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.RunProgress;
import dev.assay.v1.RunService;
import dev.assay.v1.Task;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** Manual runs, backfills, the gate, cancel and retry. */
@GrpcService
public class RunApi implements RunService {
    private static final int MAX_RUN_IDS = 1000;

    private final Transactions transactions;
    private final Datasets datasets;
    private final RunStore runs;
    private final TaskStore tasks;
    private final RunQueue queue;
    private final Triggers triggers;
    private final RequestIds requestIds;
    private final Gate gate;
    private final Dispatcher dispatcher;
    private final AuditLog audit;

    RunApi(
            Transactions transactions,
            Datasets datasets,
            RunStore runs,
            TaskStore tasks,
            RunQueue queue,
            Triggers triggers,
            RequestIds requestIds,
            Gate gate,
            Dispatcher dispatcher,
            AuditLog audit) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.runs = runs;
        this.tasks = tasks;
        this.queue = queue;
        this.triggers = triggers;
        this.requestIds = requestIds;
        this.gate = gate;
        this.dispatcher = dispatcher;
        this.audit = audit;
    }

    @Override
    public Uni<TriggerRunResponse> triggerRun(TriggerRunRequest request) {
        Caller caller = Caller.current();
        return requestIds
                .once(
                        caller,
                        request.getRequestId(),
                        request,
                        TriggerRunResponse.parser(),
                        () -> lock(request.getDatasetName())
                                .chain(dataset -> triggers.trigger(caller, request, dataset)))
                .invoke(dispatcher::wake);
    }

    @Override
    public Uni<RunGateResponse> runGate(RunGateRequest request) {
        Caller caller = Caller.current();
        return gate.await(
                request,
                () -> requestIds
                        .once(
                                caller,
                                request.getRequestId(),
                                request.toBuilder().clearTimeout().build(),
                                RunGateResponse.parser(),
                                () -> lock(request.getDatasetName())
                                        .chain(dataset -> triggers.gate(caller, request, dataset)))
                        .invoke(dispatcher::wake));
    }

    @Override
    public Uni<RunProgress> getRunProgress(GetRunProgressRequest request) {
        return transactions
                .run(() -> tasks.countByState(checked(request.getRunIdsList())))
                .map(counts -> RunProgress.newBuilder()
                        .setQueued(counts.getOrDefault(Task.State.QUEUED, 0))
                        .setRunning(counts.getOrDefault(Task.State.RUNNING, 0))
                        .setSuccess(counts.getOrDefault(Task.State.SUCCESS, 0))
                        .setFailed(counts.getOrDefault(Task.State.FAILED, 0))
                        .setCanceled(counts.getOrDefault(Task.State.CANCELED, 0))
                        .build());
    }

    @Override
    public Uni<ListBackfillsResponse> listBackfills(ListBackfillsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        return transactions
                .run(() -> runs.unfinishedBackfills(page.beforeId(), page.size()))
                .map(backfills -> ListBackfillsResponse.newBuilder()
                        .addAllBackfills(backfills.stream().map(RunApi::message).toList())
                        .setNextPageToken(page.nextById(backfills, RunStore.BackfillProgress::id))
                        .build());
    }

    @Override
    public Uni<CancelRunsResponse> cancelRuns(CancelRunsRequest request) {
        Caller caller = Caller.current();
        String target = request.getBackfillId() == 0
                ? "runs " + request.getRunIdsList()
                : "backfill " + request.getBackfillId();
        return transactions
                .run(() -> runsToCancel(request)
                        .chain(runIds -> queue.cancel(runIds, "canceled by " + caller.name()))
                        .call(canceled -> audit.record(caller, "run.cancel", target, canceled + " tasks")))
                .invoke(dispatcher::wake)
                .map(canceled -> CancelRunsResponse.newBuilder()
                        .setCanceledTaskCount(canceled)
                        .build());
    }

    @Override
    public Uni<Run> retryRun(RetryRunRequest request) {
        Caller caller = Caller.current();
        return requestIds
                .once(
                        caller,
                        request.getRequestId(),
                        request,
                        Run.parser(),
                        () -> runs.findById(request.getRunId())
                                .onItem()
                                .ifNull()
                                .failWith(() -> Refusal.notFound("run_id", "run", request.getRunId()))
                                .chain(run -> datasets.lock(run.datasetId)
                                        .call(datasets::requireActiveSource)
                                        .chain(dataset -> triggers.retry(caller, dataset, run))))
                .invoke(dispatcher::wake);
    }

    private Uni<DatasetRow> lock(String datasetName) {
        return datasets.lock("dataset_name", datasetName).call(datasets::requireActiveSource);
    }

    private Uni<List<Long>> runsToCancel(CancelRunsRequest request) {
        if (request.getBackfillId() == 0) {
            return Uni.createFrom().item(checked(request.getRunIdsList()));
        }
        return runs.idsOfBackfill(request.getBackfillId()).invoke(runIds -> {
            if (runIds.isEmpty()) {
                throw Refusal.notFound("backfill_id", "backfill", request.getBackfillId());
            }
        });
    }

    private static List<Long> checked(List<Long> runIds) {
        Problems problems = new Problems();
        if (runIds.isEmpty()) {
            problems.add("run_ids", Problem.Reason.REQUIRED, "is required");
        }
        problems.maxCount("run_ids", runIds, MAX_RUN_IDS);
        problems.throwIfAny();
        return runIds;
    }

    private static Backfill message(RunStore.BackfillProgress backfill) {
        return Backfill.newBuilder()
                .setId(backfill.id())
                .setDatasetName(backfill.datasetName())
                .setFirstDate(Times.timestamp(backfill.firstDate()))
                .setLastDate(Times.timestamp(backfill.lastDate()))
                .setRunCount(backfill.runs())
                .setFinishedRunCount(backfill.runs() - backfill.unfinishedRuns())
                .build();
    }
}
