package dev.assay.master.dispatch;

import dev.assay.master.series.Recorder;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.ResultWriter;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.run.TaskRow;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.Result;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.TaskSample;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Matches what a worker reports to the run's open tasks. The caller holds the lock on the run's job. */
@ApplicationScoped
class RunCheckpoints {
    private final DatasetStore datasets;
    private final RunStore runs;
    private final TaskStore tasks;
    private final ResultWriter results;
    private final Recorder series;
    private final Clock clock;

    RunCheckpoints(DatasetStore datasets, RunStore runs, TaskStore tasks, ResultWriter results, Recorder series, Clock clock) {
        this.datasets = datasets;
        this.runs = runs;
        this.tasks = tasks;
        this.results = results;
        this.series = series;
        this.clock = clock;
    }

    /** Outcomes of tasks that have ended, or whose check was deleted, are dropped: results are exactly once. */
    Uni<Void> store(long runId, List<TaskOutcome> outcomes, List<TaskSample> samples) {
        Map<Long, List<Result>> byTask = outcomes.stream()
                .collect(Collectors.toMap(
                        TaskOutcome::getTaskId, TaskOutcome::getResultsList, (first, repeat) -> first));
        return (outcomes.isEmpty() ? Steps.done() : end(runId, task -> byTask.getOrDefault(task.id, List.of()), outcomes))
                .chain(() -> Steps.forEach(samples, sample -> results.addSample(runId, sample)));
    }

    Uni<Void> failRest(long runId, String reason) {
        List<Result> error = List.of(Result.newBuilder()
                .setState(Result.State.ERROR)
                .setReason(reason)
                .build());
        return end(runId, task -> error, List.of());
    }

    private Uni<Void> end(long runId, Function<TaskRow, List<Result>> resultsOf, List<TaskOutcome> reported) {
        return runs.findById(runId)
                .onItem()
                .ifNotNull()
                .transformToUni(run -> datasets.lock(run.datasetId)
                        .chain(() -> tasks.open(runId))
                        .map(open -> open.stream()
                                .map(task -> new ResultWriter.TaskResults(task, resultsOf.apply(task.task())))
                                .filter(outcome -> !outcome.results().isEmpty())
                                .toList())
                        .chain(outcomes -> series.correct(outcomes, reported))
                        .chain(outcomes -> results.write(run, outcomes, clock.instant())));
    }
}
