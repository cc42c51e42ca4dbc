package dev.assay.metadata.run;

import dev.assay.metadata.check.CheckRevisionRow;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Task;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Changes to tasks. The caller holds the lock on their run's job. */
@ApplicationScoped
public class TaskStore {
    private static final String IS_OPEN = " AND state IN ('QUEUED', 'RUNNING')";

    public Uni<Void> addAll(RunRow run, List<Long> checkIds) {
        return Sql.execute("""
                INSERT INTO task (run_id, dataset_id, check_id, check_revision, execution_date, weight, owner, state, retry_number, error, worker_name)
                SELECT ?1, dataset_id, id, revision, ?2, weight, owner, 'QUEUED', 0, '', ''
                FROM dataset_check WHERE id IN (?3) ORDER BY id""", run.id, run.executionDate, checkIds).replaceWithVoid();
    }

    public Uni<List<OpenTask>> open(long runId) {
        return Sql.select(Object[].class, """
                select t, c from TaskRow t join CheckRevisionRow c on c.checkId = t.checkId and c.revision = t.checkRevision
                where t.runId = ?1 and t.state in ?2 order by t.id""", runId, List.of(Task.State.QUEUED, Task.State.RUNNING))
                .map(rows -> rows.stream()
                        .map(row -> new OpenTask((TaskRow) row[0], (CheckRevisionRow) row[1]))
                        .toList());
    }

    public Uni<Integer> start(long runId, String workerName, Instant now) {
        return Sql.execute(
                "UPDATE task SET state = 'RUNNING', start_date = ?2, worker_name = ?3 WHERE run_id = ?1" + IS_OPEN,
                runId,
                now,
                workerName);
    }

    public Uni<Integer> requeue(long runId, int retryNumber, String error) {
        return Sql.execute(
                "UPDATE task SET state = 'QUEUED', retry_number = ?2, error = ?3, worker_name = '' WHERE run_id = ?1"
                        + IS_OPEN,
                runId,
                retryNumber,
                error);
    }

    public Uni<Integer> cancel(Collection<Long> runIds, String reason, Instant now) {
        return runIds.isEmpty()
                ? Uni.createFrom().item(0)
                : Sql.execute(
                        "UPDATE task SET state = 'CANCELED', error = ?2, end_date = ?3 WHERE run_id IN (?1)" + IS_OPEN,
                        runIds,
                        reason,
                        now);
    }

    public Uni<List<Long>> checksToRetry(long runId) {
        return Sql.select(
                Long.class,
                "select checkId from TaskRow where runId = ?1 and state in ?2",
                runId,
                List.of(Task.State.FAILED, Task.State.CANCELED));
    }

    public Uni<Map<Task.State, Integer>> countByState(Collection<Long> runIds) {
        return Sql.select(
                        Object[].class, "select state, count(*) from TaskRow where runId in ?1 group by state", runIds)
                .map(rows -> rows.stream()
                        .collect(Collectors.toMap(row -> (Task.State) row[0], row -> ((Long) row[1]).intValue())));
    }
}
