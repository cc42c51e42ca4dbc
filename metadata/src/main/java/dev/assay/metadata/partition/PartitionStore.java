package dev.assay.metadata.partition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.metadata.check.CheckRemoval;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Result;
import dev.assay.v1.Task;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Statements on the partition table. Its rows are detached, since a sweep holds thousands and the session would look
 * at each before every statement. Whoever saves some holds the dataset's lock.
 */
@ApplicationScoped
public class PartitionStore {
    /** The check whose results say that a partition is missing, or is back. Sweeps make it, and no run has it. */
    public static final String ARRIVAL_CHECK = "partition arrives (built in)";

    private static final List<String> COLUMNS = List.of(
            "dataset_id",
            "partition_name",
            "execution_date",
            "row_count",
            "processed_at",
            "last_updated_at",
            "is_processed",
            "state",
            "digest",
            "mark",
            "is_doubtful",
            "checked_data",
            "due_checks",
            "run_id",
            "run_data",
            "is_swept_during_run",
            "is_chased",
            "failed_runs",
            "revision");

    public Uni<List<PartitionRow>> named(long datasetId, Collection<String> names) {
        return names.isEmpty()
                ? Uni.createFrom().item(List.of())
                : detached("datasetId = ?1 and partitionName in ?2", datasetId, names);
    }

    public Uni<List<PartitionRow>> between(long datasetId, String first, String last) {
        return detached("datasetId = ?1 and partitionName between ?2 and ?3", datasetId, first, last);
    }

    public Uni<List<PartitionRow>> newest(long datasetId, int limit) {
        return detached("datasetId = ?1 order by partitionName desc limit " + limit, datasetId);
    }

    public Uni<Long> lastRevision(long datasetId) {
        return Sql.select(
                        Long.class,
                        "select coalesce(max(revision), 0) from PartitionRow where datasetId = ?1",
                        datasetId)
                .map(found -> found.get(0));
    }

    public Uni<Void> save(Collection<PartitionRow> rows) {
        return Sql.insertAll(
                "INSERT INTO dataset_partition (" + String.join(", ", COLUMNS) + ")",
                rows.stream().map(PartitionStore::values).toList(),
                COLUMNS.stream()
                        .map(column -> column + " = VALUES(" + column + ")")
                        .collect(joining(", ", "ON DUPLICATE KEY UPDATE ", "")));
    }

    /** Those of the runs that are queued or leased. */
    public Uni<Set<Long>> underWay(Collection<Long> runIds, boolean withBackfills) {
        return runIds.isEmpty()
                ? Uni.createFrom().item(Set.of())
                : Sql.selectNative(
                                Long.class,
                                "SELECT r.id FROM job j JOIN run r ON r.id = j.run_id WHERE j.run_id IN (?1)"
                                        + (withBackfills ? "" : " AND r.trigger_kind <> 'BACKFILL'"),
                                runIds)
                        .map(Set::copyOf);
    }

    /** The state of each of a run's tasks, by check. */
    public Uni<Map<Long, Task.State>> taskStates(long runId) {
        return Sql.select(Object[].class, "select checkId, state from TaskRow where runId = ?1", runId)
                .map(rows -> rows.stream().collect(toMap(row -> (Long) row[0], row -> (Task.State) row[1])));
    }

    public Uni<Optional<CheckRow>> arrivalCheck(long datasetId) {
        return Sql.select(
                        CheckRow.class,
                        "from CheckRow where datasetId = ?1 and checkName = ?2",
                        datasetId,
                        ARRIVAL_CHECK)
                .map(found -> found.stream().findFirst());
    }

    /** By date, the runs of the built-in check's current results in one state, from {@code since} on. */
    public Uni<Map<Instant, Long>> arrivalResults(long datasetId, Result.State state, Instant since) {
        return Sql.select(Object[].class, """
                select r.executionDate, r.runId from CheckRow c join ResultRow r on r.checkId = c.id
                where c.datasetId = ?1 and c.checkName = ?2 and r.executionDate >= ?3 and r.isCurrent and r.state = ?4""", datasetId, ARRIVAL_CHECK, since, state)
                .map(rows -> rows.stream().collect(toMap(row -> (Instant) row[0], row -> (Long) row[1], Math::max)));
    }

    /** By date, the states that current results have. */
    public Uni<Map<Instant, Set<Result.State>>> resultStates(long datasetId, Instant first, Instant last) {
        return Sql.select(Object[].class, """
                select distinct executionDate, state from ResultRow
                where datasetId = ?1 and executionDate between ?2 and ?3 and isCurrent""", datasetId, first, last)
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                row -> (Instant) row[0], Collectors.mapping(row -> (Result.State) row[1], toSet()))));
    }

    /** Forgets all that is known of a dataset's partitions, once they are cut in another way. */
    public Uni<Void> forget(long datasetId) {
        return Sql.execute("DELETE FROM dataset_partition WHERE dataset_id = ?1", datasetId)
                .chain(() -> Sql.execute("DELETE FROM sweep WHERE dataset_id = ?1", datasetId))
                .chain(() -> Sql.selectNative(
                        Long.class,
                        "SELECT id FROM dataset_check WHERE dataset_id = ?1 AND check_name = ?2",
                        datasetId,
                        ARRIVAL_CHECK))
                .call(CheckRemoval::beforeChecks)
                .chain(ids -> Bulk.execute("DELETE FROM dataset_check WHERE id IN", ids));
    }

    private static Uni<List<PartitionRow>> detached(String condition, Object... parameters) {
        return Sql.select(PartitionRow.class, "from PartitionRow where " + condition, parameters)
                .call(rows -> Panache.getSession().invoke(session -> rows.forEach(session::detach)));
    }

    private static List<?> values(PartitionRow row) {
        return Arrays.<Object>asList(
                row.datasetId,
                row.partitionName,
                row.executionDate,
                row.rowCount,
                row.processedAt,
                row.lastUpdatedAt,
                row.isProcessed,
                row.state.name(),
                row.digest,
                row.mark,
                row.isDoubtful,
                row.checkedData,
                row.dueChecks,
                row.runId,
                row.runData,
                row.isSweptDuringRun,
                row.isChased,
                row.failedRuns,
                row.revision);
    }
}
