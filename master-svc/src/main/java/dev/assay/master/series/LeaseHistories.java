package dev.assay.master.series;

import static java.util.Objects.requireNonNull;

import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.series.CheckSeriesRow;
import dev.assay.metadata.series.SeriesStore;
import dev.assay.v1.CheckJob;
import dev.assay.v1.History;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the history that goes with leases. */
@ApplicationScoped
public class LeaseHistories {
    // A worker takes messages of 4 MiB, and a run's checks need room too.
    private static final int MAX_BYTES_PER_RUN = 1024 * 1024;

    private final DatasetStore datasets;
    private final SeriesStore series;
    private final Pasts pasts;

    LeaseHistories(DatasetStore datasets, SeriesStore series, Pasts pasts) {
        this.datasets = datasets;
        this.series = series;
        this.pasts = pasts;
    }

    /**
     * The history for {@code TaskDefinition.history}, by task. Ordinary checks have no entry and cost no query. A task
     * whose history does not fit has none either, and is judged when it is reported.
     */
    public Uni<Map<Long, History>> of(List<Subject> tasks) {
        List<Subject> candidates = tasks.stream()
                .filter(task -> Rule.mayReadHistory(task.checkYml()))
                .toList();
        Map<Long, History> histories = new HashMap<>();
        if (candidates.isEmpty()) {
            return Uni.createFrom().item(histories);
        }
        Map<Long, Integer> roomByRun = new HashMap<>();
        // Versions are read first, so that a history is never older than its version says.
        return series.states(
                        candidates.stream().map(Subject::checkId).distinct().toList())
                .chain(states -> Steps.forEach(candidates, task -> {
                    int room = roomByRun.getOrDefault(task.runId(), MAX_BYTES_PER_RUN);
                    return history(task, requireNonNull(states.get(task.checkId())), room)
                            .invoke(found -> found.ifPresent(history -> {
                                histories.put(task.taskId(), history);
                                roomByRun.put(task.runId(), room - history.getSerializedSize());
                            }));
                }))
                .replaceWith(histories);
    }

    /** The job with its tasks' histories. */
    public Uni<CheckJob> addTo(CheckJob job, List<Subject> tasks) {
        return of(tasks).map(histories -> {
            if (histories.isEmpty()) {
                return job;
            }
            CheckJob.Builder filled = job.toBuilder();
            filled.getTasksBuilderList().stream()
                    .filter(task -> histories.containsKey(task.getTaskId()))
                    .forEach(task -> task.setHistory(histories.get(task.getTaskId())));
            return filled.build();
        });
    }

    private Uni<Optional<History>> history(Subject task, CheckSeriesRow state, int room) {
        return datasets.findById(task.datasetId())
                .chain(dataset -> Optional.ofNullable(dataset)
                        .flatMap(found -> Rule.withHistory(task.checkYml(), found))
                        .map(rule -> history(task, rule, state, room))
                        .orElseGet(() -> Uni.createFrom().item(Optional.empty())));
    }

    private Uni<Optional<History>> history(Subject task, Rule rule, CheckSeriesRow state, int room) {
        int limit = Pasts.datesWithin(room, state);
        return pasts.before(rule.keyFor(task.checkId()), task.executionDate(), rule.window(), limit)
                .chain(past -> past.size() == limit
                        ? Uni.createFrom().item(Optional.<History>empty())
                        : pasts.annotate(past, task.datasetId(), List.of(task.checkId()))
                                .map(log -> Optional.of(log.before(task.executionDate(), rule.window()).toBuilder()
                                                .setVersion(state.version)
                                                .build())
                                        .filter(history -> history.getSerializedSize() <= room)));
    }
}
