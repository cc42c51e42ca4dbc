package dev.assay.master.dispatch;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.series.Recorder;
import dev.assay.master.telemetry.RunMetrics;
import dev.assay.metadata.database.Locking;
import dev.assay.metadata.result.ResultWriter;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunBatches;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskOutcome;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches what workers report to their runs' open tasks. The caller holds the locks on the runs' jobs. */
@ApplicationScoped
class RunCheckpoints {
    private static final String NO_RESULT = "the worker ended the run without a result for this check";

    private final RunBatches runs;
    private final TaskStore tasks;
    private final ResultWriter results;
    private final Recorder series;
    private final RunMetrics metrics;
    private final Clock clock;
    private final PartitionRuns partitionRuns;

    RunCheckpoints(
            RunBatches runs,
            TaskStore tasks,
            ResultWriter results,
            Recorder series,
            PartitionRuns partitionRuns,
            RunMetrics metrics,
            Clock clock) {
        this.partitionRuns = partitionRuns;
        this.runs = runs;
        this.tasks = tasks;
        this.results = results;
        this.series = series;
        this.metrics = metrics;
        this.clock = clock;
    }

    /**
     * Stores one report for each run. Outcomes of tasks that have ended, or whose check was deleted, are dropped: results
     * are exactly once.
     *
     * @return the runs whose report was stored: those that are there and, if others are skipped, whose dataset was free
     */
    Uni<Set<Long>> store(Map<Long, ReportRequest> reportByRun, Locking locking) {
        return store(reportByRun, locking, NO_RESULT);
    }

    Uni<Void> failRest(long runId, String reason) {
        ReportRequest end = ReportRequest.newBuilder()
                .setFinished(Empty.getDefaultInstance())
                .build();
        return store(Map.of(runId, end), Locking.WAIT, reason).replaceWithVoid();
    }

    private Uni<Set<Long>> store(Map<Long, ReportRequest> reportByRun, Locking locking, String reasonForRest) {
        return runs.lockWithDatasets(reportByRun.keySet(), locking).chain(locked -> {
            Map<Long, ReportRequest> reports = new HashMap<>(reportByRun);
            reports.keySet().retainAll(locked.keySet());
            return openTasks(reports)
                    .map(open -> match(open, locked, reports, reasonForRest))
                    .chain(outcomes -> series.correct(
                            outcomes,
                            reports.values().stream()
                                    .flatMap(report -> report.getTaskOutcomesList().stream())
                                    .toList()))
                    .chain(outcomes -> results.write(outcomes, clock.instant()))
                    .chain(() -> partitionRuns.checkpoint(locked, reports))
                    .chain(() -> results.addSamples(reports.entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, run -> run.getValue().getTaskSamplesList()))))
                    .invoke(() -> locked.values().stream()
                            .filter(run -> requireNonNull(reports.get(run.id)).hasFinished())
                            .forEach(run -> metrics.runEnded(run, clock.instant())))
                    .replaceWith(locked.keySet());
        });
    }

    // A long run reports many times, so all its tasks are read only at its end.
    private Uni<List<OpenTask>> openTasks(Map<Long, ReportRequest> reports) {
        Set<Long> finished = new HashSet<>();
        List<Long> taskIds = new ArrayList<>();
        reports.forEach((runId, report) -> {
            if (report.hasFinished()) {
                finished.add(runId);
            } else {
                report.getTaskOutcomesList().forEach(outcome -> taskIds.add(outcome.getTaskId()));
            }
        });
        return tasks.openInRuns(finished, Integer.MAX_VALUE)
                .chain(rest -> tasks.openAmong(taskIds)
                        .map(named -> Stream.concat(
                                        rest.stream(),
                                        named.stream()
                                                .filter(task -> reports.containsKey(task.runId())
                                                        && !finished.contains(task.runId())))
                                .toList()));
    }

    private static List<ResultWriter.TaskResults> match(
            List<OpenTask> open, Map<Long, RunRow> runs, Map<Long, ReportRequest> reports, String reasonForRest) {
        Map<RunTask, List<Result>> reported = new HashMap<>();
        reports.forEach((runId, report) -> report.getTaskOutcomesList().stream()
                .filter(outcome -> outcome.getResultsCount() > 0)
                .forEach(outcome ->
                        reported.putIfAbsent(new RunTask(runId, outcome.getTaskId()), results(outcome, report))));
        List<Result> error = List.of(Result.newBuilder()
                .setState(Result.State.ERROR)
                .setReason(reasonForRest)
                .build());
        List<ResultWriter.TaskResults> outcomes = new ArrayList<>();
        for (OpenTask task : open) {
            List<Result> found = reported.get(new RunTask(task.runId(), task.id()));
            if (found != null || requireNonNull(reports.get(task.runId())).hasFinished()) {
                outcomes.add(new ResultWriter.TaskResults(
                        requireNonNull(runs.get(task.runId())), task, Objects.requireNonNullElse(found, error)));
            }
        }
        return outcomes;
    }

    /** With the SQL that the report carries once put back into each. */
    private static List<Result> results(TaskOutcome outcome, ReportRequest report) {
        if (outcome.getStatementIndexesCount() == 0) {
            return outcome.getResultsList();
        }
        List<Result> whole = new ArrayList<>();
        for (int index = 0; index < outcome.getResultsCount(); index++) {
            Result result = outcome.getResults(index);
            whole.add(result.toBuilder()
                    .setDetail(result.getDetail().toBuilder()
                            .setSql(report.getStatements(outcome.getStatementIndexes(index))))
                    .build());
        }
        return whole;
    }

    private record RunTask(long runId, long taskId) {}
}
