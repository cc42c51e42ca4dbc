package dev.assay.master.run;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.partition.Sweeps;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Problem;
import dev.assay.v1.Run;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Queues the runs that a user asks for, in the open transaction. The caller holds the dataset's lock. */
@ApplicationScoped
class Triggers {
    private static final int MAX_TASKS_PER_TRIGGER = 200_000;

    private final CheckStore checks;
    private final TaskStore tasks;
    private final RunQueue queue;
    private final PartitionRuns partitionRuns;
    private final Sweeps sweeps;
    private final AuditLog audit;
    private final Clock clock;

    Triggers(
            CheckStore checks,
            TaskStore tasks,
            RunQueue queue,
            PartitionRuns partitionRuns,
            Sweeps sweeps,
            AuditLog audit,
            Clock clock) {
        this.checks = checks;
        this.tasks = tasks;
        this.queue = queue;
        this.partitionRuns = partitionRuns;
        this.sweeps = sweeps;
        this.audit = audit;
        this.clock = clock;
    }

    Uni<TriggerRunResponse> trigger(Caller caller, TriggerRunRequest request, DatasetRow dataset) {
        return checks.ofDataset(dataset.id)
                .chain(all -> trigger(caller, request, dataset, choose(all, request.getCheckIdsList())));
    }

    /** The reply has the runs and the number of their tasks, and no verdict yet. */
    Uni<RunGateResponse> gate(Caller caller, RunGateRequest request, DatasetRow dataset) {
        return checks.ofDataset(dataset.id).chain(all -> {
            List<CheckRow> chosen = choose(all, request.getCheckIdsList());
            List<Interval> intervals = gatedIntervals(dataset, chosen, request.getDate());
            requireChecks(dataset, chosen);
            return add(dataset, chosen, intervals, Run.Trigger.MANUAL)
                    .call(() -> audit.record(caller, "run.gate", dataset.datasetName, describe(intervals)))
                    .map(queued -> RunGateResponse.newBuilder()
                            .addAllRuns(messages(queued, dataset))
                            .setTaskCount(queued.size() * chosen.size())
                            .build());
        });
    }

    // A day must not pass on the strength of some of its hours.
    private List<Interval> gatedIntervals(DatasetRow dataset, List<CheckRow> chosen, String date) {
        RunDates dates = new RunDates(PartitionRuns.intervals(dataset), clock.instant());
        Interval first = dates.one("date", date);
        boolean readsByInterval =
                dataset.partitioning != null || chosen.stream().anyMatch(check -> check.checkYml.contains("${"));
        if (!readsByInterval || RunDates.day(date).isEmpty()) {
            return List.of(first);
        }
        List<Interval> ofDay = dates.range(date, date);
        if (!ofDay.get(ofDay.size() - 1).end().isAfter(dates.lastMoment("date", date))) {
            throw Refusal.of(
                    "date", Problem.Reason.INVALID_DATE, "has intervals that have not begun: name one by its time");
        }
        if (ofDay.size() * chosen.size() > MAX_TASKS_PER_TRIGGER) {
            throw Refusal.of("date", Problem.Reason.INVALID_DATE, "has too many intervals: name one by its time");
        }
        return ofDay;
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
        if (!isSwept) {
            requireChecks(dataset, chosen);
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
                        caller, isBackfill ? "run.backfill" : "run.trigger", dataset.datasetName, describe(intervals)))
                .map(queued -> TriggerRunResponse.newBuilder().addAllRuns(messages(queued, dataset)))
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

    Uni<Run> retry(Caller caller, DatasetRow dataset, RunRow run) {
        // A backfill's retry pages nobody either, and a sweep's does however old its date is.
        Run.Trigger trigger = switch (run.triggerKind) {
            case SCHEDULE, DBT -> Run.Trigger.MANUAL;
            default -> run.triggerKind;
        };
        return tasks.checksToRetry(run.id)
                .invoke(checkIds -> {
                    if (checkIds.isEmpty()) {
                        throw Refusal.of(
                                "run_id", Problem.Reason.WRONG_STATE, "the run has no failed or canceled task");
                    }
                })
                .chain(checkIds -> checks.ofDataset(dataset.id).map(all -> retried(all, Set.copyOf(checkIds))))
                .chain(chosen ->
                        add(dataset, chosen, List.of(new Interval(run.executionDate, run.intervalEnd)), trigger))
                .call(() -> audit.record(caller, "run.retry", dataset.datasetName, run.executionDate.toString()))
                .map(again -> message(again.get(0), dataset));
    }

    private static List<CheckRow> retried(List<CheckRow> runnable, Set<Long> failed) {
        List<CheckRow> chosen =
                runnable.stream().filter(check -> failed.contains(check.id)).toList();
        if (chosen.isEmpty()) {
            throw Refusal.of(
                    "run_id",
                    Problem.Reason.WRONG_STATE,
                    "the run's failed tasks are of checks that workers do not run, such as dbt's own tests");
        }
        return chosen;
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

    private static void requireChecks(DatasetRow dataset, List<CheckRow> chosen) {
        if (chosen.isEmpty()) {
            throw Refusal.of("dataset_name", Problem.Reason.NO_CHECKS, dataset.datasetName + " has no checks to run");
        }
    }

    private static String describe(List<Interval> intervals) {
        return intervals.get(0).start() + " to "
                + intervals.get(intervals.size() - 1).end();
    }

    private static List<Run> messages(List<RunRow> runs, DatasetRow dataset) {
        return runs.stream().map(run -> message(run, dataset)).toList();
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
}
