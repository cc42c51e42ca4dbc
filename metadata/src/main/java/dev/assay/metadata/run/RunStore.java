package dev.assay.metadata.run;

import dev.assay.metadata.database.Sql;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;

/** Statements on runs. */
@ApplicationScoped
public class RunStore implements PanacheRepository<RunRow> {
    public Uni<List<Long>> idsOfBackfill(long backfillId) {
        return Sql.select(Long.class, "select id from RunRow where backfillId = ?1", backfillId);
    }

    /** The backfills that still have a job, newest first. */
    public Uni<List<BackfillProgress>> unfinishedBackfills(long beforeId, int limit) {
        return Sql.select(
                        Long.class,
                        "select distinct r.backfillId from JobRow j join RunRow r on r.id = j.runId where r.backfillId < ?1 order by r.backfillId desc limit "
                                + limit,
                        beforeId)
                .chain(ids -> Sql.select(Object[].class, """
                        select r.backfillId, d.datasetName, min(r.executionDate), max(r.executionDate), count(*), count(j.id)
                        from RunRow r join DatasetRow d on d.id = r.datasetId left join JobRow j on j.runId = r.id
                        where r.backfillId in ?1 group by r.backfillId, d.datasetName order by r.backfillId desc""", ids))
                .map(rows -> rows.stream()
                        .map(row -> new BackfillProgress(
                                (Long) row[0],
                                (String) row[1],
                                (Instant) row[2],
                                (Instant) row[3],
                                ((Long) row[4]).intValue(),
                                ((Long) row[5]).intValue()))
                        .toList());
    }

    /** How far a backfill has come. */
    public record BackfillProgress(
            long id, String datasetName, Instant firstDate, Instant lastDate, int runs, int unfinishedRuns) {}
}
