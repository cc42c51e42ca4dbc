package dev.assay.metadata.result;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.TextList;
import dev.assay.metadata.database.Values;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.Result;
import dev.assay.v1.Task;
import dev.assay.v1.TaskSample;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The checkpoint, for any number of runs at once. The caller holds the locks on their jobs and their datasets. */
@ApplicationScoped
public class ResultWriter {
    private static final TextList LISTS = new TextList();

    /** Ends tasks with their results, and brings statuses, scores and the alert outbox into step. */
    public Uni<Void> write(List<TaskResults> outcomes, Instant now) {
        return Standing.read(outcomes).chain(standing -> {
            Checkpoint checkpoint = new Checkpoint(now, standing);
            outcomes.forEach(checkpoint::add);
            Times times = new Times();
            return Bulk.execute(
                            "UPDATE result FORCE INDEX (PRIMARY) SET is_current = FALSE WHERE id IN",
                            checkpoint.replacedIds())
                    .chain(() -> insert(checkpoint.added(), times))
                    .chain(() -> Details.insert(checkpoint.added()))
                    .chain(() -> endTasks(checkpoint.added(), now))
                    .chain(() -> setStatuses(checkpoint.newStatuses(), times))
                    .chain(checkpoint.scores()::write);
        });
    }

    /** Adds failing rows, given by run, to results that are already stored. */
    public Uni<Void> addSamples(Map<Long, List<TaskSample>> samples) {
        return Details.addSamples(samples);
    }

    private static Uni<?> insert(List<Checkpoint.NewResult> results, Times times) {
        return Bulk.insertForIds(
                        """
                        INSERT INTO result (task_id, run_id, dataset_id, check_id, execution_date, segment, is_current,
                          weight, dimension, owner, check_attribute, alert_list, result_value, unit, state, reason,
                          alert_tag, awaits_monitor, created_at, measured_value, expected_lower, expected_upper,
                          is_expected)""",
                        results.stream()
                                .map(Checkpoint.NewResult::row)
                                .map(row -> Values.of(
                                        row.taskId,
                                        row.runId,
                                        row.datasetId,
                                        row.checkId,
                                        times.of(row.executionDate),
                                        row.segment,
                                        row.isCurrent,
                                        row.weight,
                                        row.dimension,
                                        row.owner,
                                        row.checkAttribute,
                                        LISTS.convertToDatabaseColumn(row.alertList),
                                        row.resultValue,
                                        row.unit,
                                        row.state,
                                        row.reason,
                                        row.alertTag,
                                        row.awaitsMonitor,
                                        times.of(row.createdAt),
                                        row.measuredValue,
                                        row.expectedLower,
                                        row.expectedUpper,
                                        row.isExpected))
                                .toList())
                .invoke(ids -> IntStream.range(0, ids.size())
                        .forEach(index -> results.get(index).row().id = ids.get(index)));
    }

    private static Uni<Void> endTasks(List<Checkpoint.NewResult> results, Instant now) {
        Values success = Values.of(Task.State.SUCCESS, "");
        Map<Long, Values> endings = new HashMap<>();
        results.stream()
                .map(Checkpoint.NewResult::row)
                .filter(row -> row.state == Result.State.ERROR)
                .forEach(row -> endings.putIfAbsent(row.taskId, Values.of(Task.State.FAILED, row.reason)));
        results.forEach(result -> endings.putIfAbsent(result.row().taskId, success));
        return Bulk.update("task", "end_date = " + Values.once(now) + ", ", List.of("state", "error"), endings);
    }

    private static Uni<Void> setStatuses(Collection<ResultRow> worst, Times times) {
        return Bulk.insert(
                "INSERT INTO check_status (check_id, dataset_id, result_id, state, result_value, unit, execution_date, run_at)",
                worst.stream()
                        .map(row -> Values.of(
                                row.checkId,
                                row.datasetId,
                                row.id,
                                row.state,
                                row.resultValue,
                                row.unit,
                                times.of(row.executionDate),
                                times.of(row.createdAt)))
                        .toList(),
                """
                ON DUPLICATE KEY UPDATE result_id = VALUES(result_id), state = VALUES(state), unit = VALUES(unit),
                  result_value = VALUES(result_value), execution_date = VALUES(execution_date), run_at = VALUES(run_at)""");
    }

    /** A task of a run and all its results, of which there is at least one. */
    public record TaskResults(RunRow run, OpenTask task, List<Result> results) {}

    /** A batch has thousands of times, and few different ones. */
    private static final class Times {
        private final Map<Instant, Values.Literal> written = new HashMap<>();

        Values.Literal of(Instant time) {
            return written.computeIfAbsent(time, Values::once);
        }
    }
}
