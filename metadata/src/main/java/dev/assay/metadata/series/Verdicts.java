package dev.assay.metadata.series;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds stored results with what is needed to judge them again. */
@ApplicationScoped
public class Verdicts {
    private static final int MAX_REVISIONS = 50;

    /** The check as one task ran it, and that task's run. */
    public record Origin(long taskId, int revision, Run.Trigger trigger, Instant queuedAt) {}

    /** One stored verdict of an ordinary check. */
    public record Past(
            Instant date, String segment, @Nullable Double value) {}

    /** The texts of a check's newest revisions, by number. */
    public Uni<Map<Integer, String>> revisions(long checkId) {
        return Sql.select(
                        Object[].class,
                        "select revision, checkYml from CheckRevisionRow where checkId = ?1 order by revision desc limit "
                                + MAX_REVISIONS,
                        checkId)
                .map(rows -> rows.stream().collect(Collectors.toMap(row -> (Integer) row[0], row -> (String) row[1])));
    }

    /** By task, for the dates from {@code from} to {@code to}. Tasks that retention has removed are absent. */
    public Uni<Map<Long, Origin>> origins(MeasurementStore.Key key, Instant from, Instant to) {
        return Sql.select(Object[].class, """
                        select t.id, t.checkRevision, r.triggerKind, r.createdAt from MeasurementRow m
                        join TaskRow t on t.id = m.taskId join RunRow r on r.id = t.runId
                        where m.checkId = ?1 and m.metricKey = ?2 and m.executionDate between ?3 and ?4""", key.checkId(), key.metricKey(), from, to)
                .map(rows -> rows.stream()
                        .map(row -> new Origin((Long) row[0], (Integer) row[1], (Run.Trigger) row[2], (Instant) row[3]))
                        .collect(Collectors.toMap(Origin::taskId, Function.identity())));
    }

    public Uni<List<ResultRow>> current(long checkId, Instant date) {
        return Sql.select(
                ResultRow.class,
                "from ResultRow where checkId = ?1 and executionDate = ?2 and isCurrent order by id",
                checkId,
                date);
    }

    /** The current values that some revisions of a check found before {@code end}, newest first. */
    public Uni<List<Past>> values(long checkId, Collection<Integer> revisions, Instant end, int limit) {
        return Sql.select(Object[].class, """
                        select r.executionDate, r.segment, r.resultValue from ResultRow r join TaskRow t on t.id = r.taskId
                        where r.checkId = ?1 and r.executionDate < ?2 and r.isCurrent and r.state <> ?3
                        and t.checkRevision in ?4 order by r.executionDate desc, r.id limit\s""" + limit, checkId, end, Result.State.ERROR, revisions)
                .map(rows -> rows.stream()
                        .map(row -> new Past((Instant) row[0], (String) row[1], (Double) row[2]))
                        .toList());
    }
}
