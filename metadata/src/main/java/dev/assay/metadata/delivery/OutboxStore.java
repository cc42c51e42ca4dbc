package dev.assay.metadata.delivery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The statements with which a monitor takes in the results that wait for it. */
@ApplicationScoped
public class OutboxStore {
    /**
     * The waiting results of one task: one, or one for each segment.
     *
     * @param isNewest whether the check had no result of a later execution date when these were stored
     */
    public record TaskResults(List<ResultRow> results, boolean isNewest) {
        public long checkId() {
            return results.get(0).checkId;
        }
    }

    /**
     * Claims the tasks of the oldest waiting results, in the order in which they ended. The lock is on the check, not
     * on the result, so that two monitors can neither split a task's segments nor take a pass before its failure.
     */
    public Uni<List<TaskResults>> claim(int maxResults) {
        return Sql.select(
                        Object[].class,
                        "select checkId, taskId from ResultRow where awaitsMonitor = true order by id limit "
                                + maxResults)
                .chain(oldest -> oldest.isEmpty()
                        ? Uni.createFrom().item(List.of())
                        : lockChecks(column(oldest, 0)).chain(checkIds -> load(checkIds, column(oldest, 1))));
    }

    /** What started each of these runs. */
    public Uni<Map<Long, Run.Trigger>> triggers(Set<Long> runIds) {
        return Sql.select(Object[].class, "select id, triggerKind from RunRow where id in (?1)", runIds)
                .map(rows -> rows.stream().collect(toMap(row -> (Long) row[0], row -> (Run.Trigger) row[1])));
    }

    /** Takes results out of the outbox. */
    public Uni<Void> settle(List<Long> resultIds, Result.AlertTag tag) {
        return resultIds.isEmpty()
                ? Steps.done()
                : Sql.execute(
                                "UPDATE result SET awaits_monitor = FALSE, alert_tag = ?1 WHERE id IN (?2)",
                                tag.name(),
                                resultIds)
                        .replaceWithVoid();
    }

    private static Uni<List<Long>> lockChecks(List<Long> ids) {
        return Sql.selectNative(
                Long.class, "SELECT id FROM dataset_check WHERE id IN (?1) FOR UPDATE SKIP LOCKED", ids);
    }

    private static Uni<List<TaskResults>> load(List<Long> checkIds, List<Long> taskIds) {
        if (checkIds.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        String claimed = " from ResultRow r where r.awaitsMonitor = true and r.checkId in (?1) and r.taskId in (?2)";
        String overtaken = " and exists (select 1 from ResultRow later where later.checkId = r.checkId"
                + " and later.executionDate > r.executionDate and later.id < r.id"
                + " and later.executionDate >= (select own.intervalEnd from RunRow own where own.id = r.runId))";
        return Sql.select(Long.class, "select distinct r.taskId" + claimed + overtaken, checkIds, taskIds)
                .map(Set::copyOf)
                .chain(older -> Sql.select(ResultRow.class, "select r" + claimed + " order by r.id", checkIds, taskIds)
                        .map(results -> results.stream()
                                .collect(groupingBy(result -> result.taskId, LinkedHashMap::new, toList()))
                                .entrySet()
                                .stream()
                                .map(task -> new TaskResults(task.getValue(), !older.contains(task.getKey())))
                                .toList()));
    }

    private static List<Long> column(List<Object[]> rows, int index) {
        return rows.stream().map(row -> (Long) row[index]).distinct().toList();
    }
}
