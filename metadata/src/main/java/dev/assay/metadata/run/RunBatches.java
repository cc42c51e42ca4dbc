package dev.assay.metadata.run;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Locking;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements on many runs at once. The rows are not the session's: changing one stores nothing. */
@ApplicationScoped
public class RunBatches {
    private static final String SELECT = """
            SELECT r.id, r.dataset_id, r.execution_date, r.interval_end, r.generation, r.trigger_kind, r.created_at,
              r.started_at
            FROM run r""";

    public Uni<Map<Long, RunRow>> byId(Collection<Long> ids) {
        return Bulk.select(SELECT + " WHERE r.id IN :ids", ids, RunBatches::read)
                .map(RunBatches::index);
    }

    /** The same, with each run's dataset locked. */
    public Uni<Map<Long, RunRow>> lockWithDatasets(Collection<Long> ids, Locking locking) {
        return Bulk.select(
                        SELECT
                                + " FORCE INDEX (PRIMARY) STRAIGHT_JOIN dataset d FORCE INDEX (PRIMARY) ON d.id = r.dataset_id"
                                + " WHERE r.id IN :ids" + locking.clause(),
                        ids,
                        RunBatches::read)
                .map(RunBatches::index);
    }

    /**
     * Stores each run as the next generation of its date, and gives it its id. The caller holds the datasets' locks.
     *
     * @return those that were stored: the schedule makes no second run of an interval
     */
    public Uni<List<RunRow>> addAll(List<RunRow> wanted) {
        return sameDates(wanted).chain(known -> {
            List<RunRow> added = new ArrayList<>();
            for (RunRow run : wanted) {
                List<RunRow> earlier = known.computeIfAbsent(DatasetDate.of(run), date -> new ArrayList<>());
                if (earlier.stream().noneMatch(other -> areOneFiring(run, other))) {
                    run.generation = 1
                            + earlier.stream()
                                    .mapToInt(other -> other.generation)
                                    .max()
                                    .orElse(0);
                    earlier.add(run);
                    added.add(run);
                }
            }
            return Bulk.insertForIds(
                            "INSERT INTO run (dataset_id, execution_date, interval_end, generation, trigger_kind, created_at)",
                            added.stream()
                                    .map(run -> Values.of(
                                            run.datasetId,
                                            run.executionDate,
                                            run.intervalEnd,
                                            run.generation,
                                            run.triggerKind,
                                            run.createdAt))
                                    .toList())
                    .invoke(ids ->
                            IntStream.range(0, ids.size()).forEach(index -> added.get(index).id = ids.get(index)))
                    .replaceWith(added);
        });
    }

    /** Makes the runs one backfill, which is named for the first. */
    public Uni<Void> markAsBackfill(List<RunRow> runs) {
        long first = runs.get(0).id;
        runs.forEach(run -> run.backfillId = first);
        return Bulk.execute(
                "UPDATE run FORCE INDEX (PRIMARY) SET backfill_id = " + first + " WHERE id IN",
                runs.stream().map(run -> run.id).toList());
    }

    public Uni<Void> markStarted(Collection<Long> ids, Instant now) {
        return Bulk.execute(
                "UPDATE run FORCE INDEX (PRIMARY) SET started_at = COALESCE(started_at, " + Values.once(now)
                        + ") WHERE id IN",
                ids);
    }

    // A master whose clock is behind can put a cursor back on an interval that has run, when it saves a change.
    private static boolean areOneFiring(RunRow run, RunRow other) {
        return run.triggerKind == Run.Trigger.SCHEDULE
                && other.triggerKind == Run.Trigger.SCHEDULE
                && run.intervalEnd.equals(other.intervalEnd);
    }

    private static Uni<Map<DatasetDate, List<RunRow>>> sameDates(List<RunRow> runs) {
        Map<Long, List<Instant>> dates = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> run.datasetId, Collectors.mapping(run -> run.executionDate, Collectors.toList())));
        String ranges = dates.entrySet().stream()
                .map(dataset -> "r.dataset_id = " + dataset.getKey() + " AND r.execution_date BETWEEN "
                        + Values.once(Collections.min(dataset.getValue())) + " AND "
                        + Values.once(Collections.max(dataset.getValue())))
                .collect(Collectors.joining(" OR "));
        return Bulk.select(SELECT + " FORCE INDEX (dataset_id) WHERE " + ranges, RunBatches::read)
                .map(found -> found.stream()
                        .collect(Collectors.groupingBy(
                                DatasetDate::of, HashMap::new, Collectors.toCollection(ArrayList::new))));
    }

    private static Map<Long, RunRow> index(List<RunRow> runs) {
        return runs.stream().collect(Collectors.toMap(run -> run.id, Function.identity()));
    }

    private static RunRow read(Columns row) {
        RunRow run = new RunRow();
        run.id = row.nextLong();
        run.datasetId = row.nextLong();
        run.executionDate = row.nextInstant();
        run.intervalEnd = row.nextInstant();
        run.generation = row.nextInt();
        run.triggerKind = Run.Trigger.valueOf(row.nextText());
        run.createdAt = row.nextInstant();
        run.startedAt = row.skipNull() ? null : row.nextInstant();
        return run;
    }

    private record DatasetDate(long datasetId, Instant executionDate) {
        static DatasetDate of(RunRow run) {
            return new DatasetDate(run.datasetId, run.executionDate);
        }
    }
}
