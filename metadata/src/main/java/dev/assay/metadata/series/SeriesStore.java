package dev.assay.metadata.series;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Run;
import dev.assay.v1.Task;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Statements on the state of checks' histories, and on what users have said about them. */
@ApplicationScoped
public class SeriesStore {
    /** For reading. A check that has no row yet gets one that is not stored. */
    public Uni<Map<Long, CheckSeriesRow>> states(Collection<Long> checkIds) {
        return Sql.select(CheckSeriesRow.class, "from CheckSeriesRow where checkId in ?1", checkIds)
                .map(rows -> {
                    Map<Long, CheckSeriesRow> states = new HashMap<>();
                    rows.forEach(row -> states.put(row.checkId, row));
                    checkIds.forEach(id -> states.computeIfAbsent(id, SeriesStore::fresh));
                    return states;
                });
    }

    /** For changing. The caller holds the lock on the check's dataset. */
    public Uni<CheckSeriesRow> state(long checkId) {
        return Panache.getSession()
                .chain(session -> session.find(CheckSeriesRow.class, checkId)
                        .onItem()
                        .ifNull()
                        .switchTo(() -> {
                            CheckSeriesRow created = fresh(checkId);
                            return session.persist(created).replaceWith(created);
                        }));
    }

    public Uni<List<Long>> staleSince(Instant time, int limit) {
        return Sql.select(
                Long.class,
                "select checkId from CheckSeriesRow where staleSince < ?1 order by staleSince limit " + limit,
                time);
    }

    /** Whether a backfill has other tasks of the check that are still to end. */
    public Uni<Boolean> isBackfilling(long checkId, Collection<Long> endingTaskIds) {
        return Sql.select(
                        Long.class,
                        """
                        select t.id from TaskRow t join RunRow r on r.id = t.runId
                        where t.checkId = ?1 and t.state in ?2 and t.id not in ?3 and r.triggerKind = ?4
                        order by t.id desc limit 1""",
                        checkId,
                        List.of(Task.State.QUEUED, Task.State.RUNNING),
                        endingTaskIds,
                        Run.Trigger.BACKFILL)
                .map(ids -> !ids.isEmpty());
    }

    public Uni<List<ExpectedPointRow>> expectedPoints(Collection<Long> checkIds) {
        return Sql.select(
                ExpectedPointRow.class, "from ExpectedPointRow where checkId in ?1 order by executionDate", checkIds);
    }

    /** Returns whether that changed anything. */
    public Uni<Boolean> setExpected(ResultRow point, boolean expected) {
        return Sql.execute(
                        expected
                                ? "INSERT IGNORE INTO expected_point (check_id, execution_date, segment) VALUES (?1, ?2, ?3)"
                                : "DELETE FROM expected_point WHERE check_id = ?1 AND execution_date = ?2 AND segment = ?3",
                        point.checkId,
                        point.executionDate,
                        point.segment)
                .map(rows -> rows > 0);
    }

    public Uni<List<String>> holidays(long datasetId) {
        return Panache.getSession()
                .chain(session -> session.find(HolidaysRow.class, datasetId))
                .map(row -> row == null ? List.of() : row.dates);
    }

    public Uni<Void> setHolidays(long datasetId, List<String> dates) {
        HolidaysRow row = new HolidaysRow();
        row.datasetId = datasetId;
        row.dates = dates;
        return Panache.getSession().chain(session -> session.merge(row)).replaceWithVoid();
    }

    private static CheckSeriesRow fresh(long checkId) {
        CheckSeriesRow row = new CheckSeriesRow();
        row.checkId = checkId;
        return row;
    }
}
