package dev.assay.metadata.retention;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Values;
import dev.assay.metadata.result.ResultFeed;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;

/**
 * Deletes records that are older than a cutoff. Each call deletes at most {@link #BATCH} and returns how many. Rows that
 * another transaction holds are left for the next time. {@code daily_score} is never touched, so the overview keeps its
 * past.
 */
@ApplicationScoped
public class OldRecords {
    public static final int BATCH = 500;

    private static final int RUNS_PER_PAGE = 200;

    /** The next runs in the order in which they were queued. */
    public Uni<Page> runsAfter(long afterId, Instant cutoff) {
        return Bulk.select(
                        """
                        SELECT id, created_at < %s, EXISTS (SELECT 1 FROM job WHERE job.run_id = run.id)
                        FROM run FORCE INDEX (PRIMARY) WHERE id > %d ORDER BY id LIMIT %d""".formatted(Values.once(cutoff), afterId, RUNS_PER_PAGE),
                        row -> new RunAge(row.nextLong(), row.nextBoolean(), row.nextBoolean()))
                .map(runs -> new Page(
                        runs.stream()
                                .filter(run -> run.isOld() && !run.isUnderWay())
                                .map(RunAge::id)
                                .toList(),
                        runs.isEmpty() ? afterId : runs.get(runs.size() - 1).id(),
                        runs.stream().anyMatch(RunAge::isOld)));
    }

    /** With their details and deliveries. It keeps a check's newest, and those that an alert or an incident needs. */
    public Uni<Integer> deleteResults(List<Long> runIds, Instant cutoff) {
        return deleteIds("result", "run_id", """
                run_id IN %s AND created_at < %s AND NOT awaits_monitor AND alert_tag <> 'PENDING'
                AND NOT EXISTS (
                  SELECT 1 FROM check_status s WHERE s.check_id = result.check_id
                  AND (s.result_id = result.id OR (result.is_current AND s.execution_date = result.execution_date)))
                AND NOT EXISTS (
                  SELECT 1 FROM incident i WHERE i.check_id = result.check_id
                  AND (i.last_result_id = result.id OR (i.state <> 'RESOLVED' AND result.state <> 'PASS')))
                AND NOT EXISTS (
                  SELECT 1 FROM incident i WHERE i.check_id IS NULL AND i.state IN ('OPEN', 'ACKNOWLEDGED')
                  AND i.last_result_id = result.id)
                AND NOT (is_current AND state IN ('WARN', 'FAIL', 'ERROR') AND EXISTS (
                  SELECT 1 FROM dataset_partition p
                  WHERE p.dataset_id = result.dataset_id AND p.execution_date = result.execution_date))
                AND NOT EXISTS (SELECT 1 FROM delivery d WHERE d.result_id = result.id AND d.state = 'PENDING')""".formatted(Bulk.list(runIds), Values.once(cutoff)))
                .call(ResultFeed::noteRemoved)
                .map(List::size);
    }

    /** The replies that were kept for repeated requests. */
    public Uni<Integer> deleteRequests(Instant cutoff) {
        return Sql.execute("DELETE FROM run_request WHERE created_at < ?1 LIMIT " + BATCH, cutoff);
    }

    /** Those that have no result left. */
    public Uni<Integer> deleteTasks(List<Long> runIds) {
        return delete(
                "task",
                "run_id",
                "run_id IN " + Bulk.list(runIds)
                        + " AND NOT EXISTS (SELECT 1 FROM result r WHERE r.task_id = task.id)");
    }

    /** Those that have no task left, with their statements. */
    public Uni<Integer> deleteRuns(List<Long> runIds) {
        return delete(
                "run",
                "PRIMARY",
                "id IN " + Bulk.list(runIds) + " AND NOT EXISTS (SELECT 1 FROM task t WHERE t.run_id = run.id)");
    }

    /** Those that were resolved before the cutoff, with their timelines. */
    public Uni<Integer> deleteIncidents(Instant cutoff) {
        return delete("incident", "state", """
                state = 'RESOLVED' AND resolved_at < %s
                AND NOT EXISTS (SELECT 1 FROM delivery d WHERE d.incident_id = incident.id AND d.state = 'PENDING')""".formatted(Values.once(cutoff)));
    }

    public Uni<Integer> deleteSilences(Instant cutoff) {
        return delete("silence", "ends_at", "ends_at < " + Values.once(cutoff));
    }

    /** The memory of alert storms that are long over. */
    public Uni<Integer> deleteAlertGroups(Instant cutoff) {
        return Sql.execute("DELETE FROM alert_group WHERE last_alert_at < ?1 AND send_at < ?1 LIMIT " + BATCH, cutoff);
    }

    private static Uni<Integer> delete(String table, String index, String condition) {
        return deleteIds(table, index, condition).map(List::size);
    }

    private static Uni<List<Long>> deleteIds(String table, String index, String condition) {
        return Bulk.select(
                        "SELECT id FROM %s FORCE INDEX (%s) WHERE %s LIMIT %d FOR UPDATE SKIP LOCKED"
                                .formatted(table, index, condition, BATCH),
                        Columns::nextLong)
                .call(ids ->
                        Bulk.execute("DELETE %s FROM %1$s FORCE INDEX (PRIMARY) WHERE id IN".formatted(table), ids));
    }

    /**
     * Some runs.
     *
     * @param oldRunIds those that are old and have ended
     * @param goesOn false once a whole page is too young
     */
    public record Page(List<Long> oldRunIds, long lastId, boolean goesOn) {}

    private record RunAge(long id, boolean isOld, boolean isUnderWay) {}
}
