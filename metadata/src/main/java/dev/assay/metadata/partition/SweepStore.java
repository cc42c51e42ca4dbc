package dev.assay.metadata.partition;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Sweep;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** Statements on sweeps. */
@ApplicationScoped
public class SweepStore implements PanacheRepository<SweepRow> {
    private static final int KEPT = 100;
    private static final List<Sweep.State> OPEN = List.of(Sweep.State.QUEUED, Sweep.State.RUNNING);

    /** The dataset of a job's sweep. It reads no entity, so that one can be read afresh under the dataset's lock. */
    public Uni<Optional<Long>> datasetIdOfJob(long jobId) {
        return first(
                Sql.select(Long.class, "select datasetId from SweepRow where jobId = ?1 and state in ?2", jobId, OPEN));
    }

    public Uni<Optional<SweepRow>> ofJob(long jobId) {
        return first(list("jobId = ?1 and state in ?2", jobId, OPEN));
    }

    /** A sweep that waits for its first worker. */
    public Uni<Optional<Long>> waiting(long datasetId) {
        return first(Sql.select(
                Long.class,
                "select s.id from SweepRow s join JobRow j on j.id = s.jobId where s.datasetId = ?1 and s.state = ?2",
                datasetId,
                Sweep.State.QUEUED));
    }

    public Uni<Optional<SweepRow>> latest(long datasetId, List<Sweep.State> states) {
        return first(Sql.select(
                SweepRow.class,
                "from SweepRow where datasetId = ?1 and state in ?2 order by id desc limit 1",
                datasetId,
                states));
    }

    /** Read in one statement with its job, so that a sweep that has just ended is not taken for canceled. */
    public Uni<Optional<Found>> read(long id) {
        return first(Sql.select(Object[].class, """
                select s, d.datasetName, j.id from SweepRow s join DatasetRow d on d.id = s.datasetId
                left join JobRow j on j.id = s.jobId where s.id = ?1""", id))
                .map(found -> found.map(row -> new Found((SweepRow) row[0], (String) row[1], row[2] != null)));
    }

    /** Drops all but the newest sweeps and the last that succeeded, whose mark the next one needs. */
    public Uni<Void> prune(long datasetId) {
        return Sql.select(
                        Long.class,
                        "select id from SweepRow where datasetId = ?1 order by id desc limit 100 offset " + KEPT,
                        datasetId)
                .call(old -> old.isEmpty()
                        ? Steps.done()
                        : latest(datasetId, List.of(Sweep.State.SUCCESS))
                                .chain(kept -> Sql.execute(
                                        "DELETE FROM sweep WHERE id IN (?1) AND id <> ?2",
                                        old,
                                        kept.map(sweep -> sweep.id).orElse(0L))))
                .replaceWithVoid();
    }

    private static <T> Uni<Optional<T>> first(Uni<List<T>> rows) {
        return rows.map(found -> found.stream().findFirst());
    }

    /** A sweep, and whether its job is still in the queue. */
    public record Found(SweepRow sweep, String datasetName, boolean hasJob) {}
}
