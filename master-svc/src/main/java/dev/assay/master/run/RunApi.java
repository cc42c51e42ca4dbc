package dev.assay.master.run;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.dispatch.Dispatcher;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.partition.Sweeps;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.run.RunRow;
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
import dev.assay.v1.RunProgress;
import dev.assay.v1.RunService;
import dev.assay.v1.Task;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Manual runs, backfills, cancel and retry. */
@GrpcService
public class RunApi implements RunService {
    private static final int MAX_RUN_IDS = 1000;
    private static final int MAX_TASKS_PER_TRIGGER = 200_000;

    private final Transactions transactions;
    private final Datasets datasets;
    private final CheckStore checks;
    private final RunStore runs;
    private final TaskStore tasks;
    private final RunQueue queue;
    private final Dispatcher dispatcher;
    private final AuditLog audit;
    private final Clock clock;
    private final PartitionRuns partitionRuns;
    private final Sweeps sweeps;

    RunApi(
            Transactions transactions,
            Datasets datasets,
            CheckStore checks,
            RunStore runs,
            TaskStore tasks,
            RunQueue queue,
            Dispatcher dispatcher,
            AuditLog audit,
            Clock clock,
            PartitionRuns partitionRuns,
            Sweeps sweeps) {
        this.sweeps = sweeps;
        this.partitionRuns = partitionRuns;
        this.transactions = transactions;
        this.datasets = datasets;
        this.checks = checks;
        this.runs = runs;
        this.tasks = tasks;
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.audit = audit;
        this.clock = clock;
    }

    @Override
    public Uni<TriggerRunResponse> triggerRun(TriggerRunRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> datasets.lock("dataset_name", request.getDatasetName())
                        .call(datasets::requireActiveSource)
                        .chain(dataset -> checks.ofDataset(dataset.id)
                                .chain(all ->
                                        trigger(caller, request, dataset, choose(all, request.getCheckIdsList())))))
                .invoke(dispatcher::wake);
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
        return transactions
                .run(() -> runs.findById(request.getRunId())
                        .onItem()
                        .ifNull()
                        .failWith(() -> Refusal.notFound("run_id", "run", request.getRunId()))
                        .chain(run -> datasets.lock(run.datasetId)
                                .call(datasets::requireActiveSource)
                                .chain(dataset -> retry(caller, dataset, run))))
                .invoke(dispatcher::wake);
    }

    private Uni<TriggerRunResponse> trigger(
            Caller caller, TriggerRunRequest request, DatasetRow dataset, List<CheckRow> chosen) {
        boolean isBackfill =
                !request.getFromDate().isEmpty() || !request.getToDate().isEmpty();
        if (isBackfill && !request.getDate().isEmpty()) {
            throw Refusal.of("date", Problem.Reason.INVALID, "cannot be given together with from_date and to_date");
        }
        RunDates dates = new RunDates(PartitionRuns.intervals(dataset), clock.instant());
        List<Interval> intervals = isBackfill
                ? dates.range(request.getFromDate(), request.getToDate())
                : List.of(dates.one("date", request.getDate()));
        if (intervals.size() * chosen.size() > MAX_TASKS_PER_TRIGGER) {
            throw Refusal.of(
                    "to_date",
                    Problem.Reason.TOO_MANY,
                    "a backfill has at most " + MAX_TASKS_PER_TRIGGER + " tasks: split the range",
                    "max",
                    MAX_TASKS_PER_TRIGGER / chosen.size());
        }
        boolean isSwept = dataset.partitioning != null && !isBackfill;
        if (!isSwept && chosen.isEmpty()) {
            throw Refusal.of("dataset_name", Problem.Reason.NO_CHECKS, dataset.datasetName + " has no checks to run");
        }
        // Unless it is asked for by date, a day that may be empty is left to the sweep, which checks it if it has rows.
        boolean isLeftToSweep =
                isSwept && request.getDate().isBlank() && PartitionRuns.mayBeEmpty(dataset, intervals.get(0));
        return add(
                        dataset,
                        chosen,
                        isLeftToSweep ? List.of() : intervals,
                        isBackfill ? Run.Trigger.BACKFILL : Run.Trigger.MANUAL)
                .call(queued -> isBackfill ? queue.markAsBackfill(queued) : Steps.done())
                .call(() -> audit.record(
                        caller,
                        isBackfill ? "run.backfill" : "run.trigger",
                        dataset.datasetName,
                        intervals.get(0).start() + " to "
                                + intervals.get(intervals.size() - 1).end()))
                .map(queued -> TriggerRunResponse.newBuilder()
                        .addAllRuns(queued.stream()
                                .map(run -> message(run, dataset))
                                .toList()))
                .call(response ->
                        isSwept ? sweeps.add(dataset, Optional.empty()).invoke(response::setSweepId) : Steps.done())
                .map(TriggerRunResponse.Builder::build);
    }

    private Uni<List<RunRow>> add(
            DatasetRow dataset, List<CheckRow> chosen, List<Interval> intervals, Run.Trigger trigger) {
        return dataset.partitioning == null
                ? queue.add(dataset, chosen, intervals, trigger)
                : partitionRuns.add(dataset, chosen, intervals, trigger);
    }

    private Uni<Run> retry(Caller caller, DatasetRow dataset, RunRow run) {
        // A backfill's retry pages nobody either, and a sweep's does however old its date is.
        Run.Trigger trigger = run.triggerKind == Run.Trigger.SCHEDULE ? Run.Trigger.MANUAL : run.triggerKind;
        return tasks.checksToRetry(run.id)
                .invoke(checkIds -> {
                    if (checkIds.isEmpty()) {
                        throw Refusal.of(
                                "run_id", Problem.Reason.WRONG_STATE, "the run has no failed or canceled task");
                    }
                })
                .chain(checkIds -> checks.ofDataset(dataset.id).map(all -> choose(all, checkIds)))
                .chain(chosen ->
                        add(dataset, chosen, List.of(new Interval(run.executionDate, run.intervalEnd)), trigger))
                .call(() -> audit.record(caller, "run.retry", dataset.datasetName, run.executionDate.toString()))
                .map(again -> message(again.get(0), dataset));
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

    private static List<CheckRow> choose(List<CheckRow> all, List<Long> checkIds) {
        Map<Long, CheckRow> byId = all.stream().collect(Collectors.toMap(check -> check.id, Function.identity()));
        return checkIds.isEmpty()
                ? all
                : checkIds.stream()
                        .distinct()
                        .map(id -> Optional.ofNullable(byId.get(id))
                                .orElseThrow(
                                        () -> Refusal.notFound("check_ids", "check of this dataset with the id", id)))
                        .toList();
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

    private static Run message(RunRow run, DatasetRow dataset) {
        return Run.newBuilder()
                .setId(run.id)
                .setDatasetName(dataset.datasetName)
                .setExecutionDate(Times.timestamp(run.executionDate))
                .setDataIntervalEnd(Times.timestamp(run.intervalEnd))
                .setGeneration(run.generation)
                .setTrigger(run.triggerKind)
                .build();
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
