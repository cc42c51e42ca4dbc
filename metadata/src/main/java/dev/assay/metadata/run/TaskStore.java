package dev.assay.metadata.run;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Dimension;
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

    /** Gives each run a task for each check that workers run or, unless {@code checkIds} is empty, for those alone. */
    public Uni<Void> addAll(Collection<Long> runIds, Collection<Long> checkIds) {
        return Bulk.execute("""
                INSERT INTO task (run_id, dataset_id, check_id, check_revision, execution_date, weight, owner, state, retry_number, error, worker_name)
                SELECT r.id, r.dataset_id, c.id, c.revision, r.execution_date, c.weight, c.owner, 'QUEUED', 0, '', ''
                FROM run r STRAIGHT_JOIN dataset_check c ON c.dataset_id = r.dataset_id
                WHERE r.id IN %s %s ORDER BY r.id, c.id""".formatted(
                        Bulk.list(runIds),
                        checkIds.isEmpty() ? "AND NOT c.is_external" : "AND c.id IN " + Bulk.list(checkIds)));
    }

    /** By run and then by check. {@code limit} holds for each 500 runs. */
    public Uni<List<OpenTask>> openInRuns(Collection<Long> runIds, int limit) {
        return open("run_id", "t.run_id IN :ids ORDER BY t.run_id, t.check_id LIMIT " + limit, runIds);
    }

    public Uni<List<OpenTask>> openAmong(Collection<Long> taskIds) {
        return open("PRIMARY", "t.id IN :ids", taskIds);
    }

    public Uni<Void> start(Map<Long, String> workerByTask, Instant now) {
        return Bulk.update(
                "task",
                "state = 'RUNNING', start_date = " + Values.once(now) + ", ",
                List.of("worker_name"),
                workerByTask.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, task -> Values.of(task.getValue()))));
    }

    public Uni<Integer> requeue(long runId, int retryNumber, String error) {
        return Sql.execute(
                "UPDATE task FORCE INDEX (run_id) SET state = 'QUEUED', retry_number = ?2, error = ?3, worker_name = '' WHERE run_id = ?1"
                        + IS_OPEN,
                runId,
                retryNumber,
                error);
    }

    public Uni<Integer> cancel(Collection<Long> runIds, String reason, Instant now) {
        return runIds.isEmpty()
                ? Uni.createFrom().item(0)
                : Sql.execute(
                        "UPDATE task FORCE INDEX (run_id) SET state = 'CANCELED', error = ?2, end_date = ?3 WHERE run_id IN (?1)"
                                + IS_OPEN,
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

    private static Uni<List<OpenTask>> open(String index, String condition, Collection<Long> ids) {
        return Bulk.select(
                """
                SELECT t.id, t.run_id, t.check_id, c.check_name, c.check_yml, c.weight, c.dimension, c.owner, c.alert_list, c.other_source_names
                FROM task t FORCE INDEX (%s) STRAIGHT_JOIN check_revision c ON c.check_id = t.check_id AND c.revision = t.check_revision
                WHERE t.state IN ('QUEUED', 'RUNNING') AND %s""".formatted(index, condition),
                ids,
                row -> new OpenTask(
                        row.nextLong(),
                        row.nextLong(),
                        row.nextLong(),
                        row.nextText(),
                        row.nextText(),
                        row.nextInt(),
                        Dimension.valueOf(row.nextText()),
                        row.nextText(),
                        row.nextTexts(),
                        row.nextTexts()));
    }
}
