package dev.assay.metadata.alerting;

import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.history.Placed;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The statements on silences. */
@ApplicationScoped
public class SilenceStore implements PanacheRepository<SilenceRow> {
    /** Those that are in force or yet to start. */
    public Uni<List<SilenceRow>> unended(Instant now) {
        return list("endsAt > ?1", now);
    }

    public Uni<Long> countUnended(Instant now) {
        return count("endsAt > ?1", now);
    }

    public Uni<Optional<Placed<SilenceRow>>> placed(long id) {
        return read(new Filter().when(true, "r.id = ?", id), 1)
                .map(rows -> rows.stream().findFirst());
    }

    /** Newest first. Zero means any dataset. */
    public Uni<List<Placed<SilenceRow>>> page(long datasetId, Instant endsAfter, long beforeId, int limit) {
        return read(
                new Filter()
                        .when(datasetId != 0, "r.datasetId = ?", datasetId)
                        .when(true, "r.endsAt > ?", endsAfter)
                        .when(true, "r.id < ?", beforeId),
                limit);
    }

    /** Has a monitor look again at the incidents that this silence may cover. */
    public Uni<Void> wakeIncidents(SilenceRow silence, Instant now) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT i.id FROM incident i LEFT JOIN dataset_check c ON c.id = i.check_id"
                                + " WHERE i.state IN ('OPEN', 'ACKNOWLEDGED') AND (c.id IS NULL OR (?1 IN (0, i.data_source_id)"
                                + " AND ?2 IN (0, c.dataset_id) AND ?3 IN (0, c.id) AND ?4 IN ('', c.owner)))",
                        Objects.requireNonNullElse(silence.dataSourceId, 0L),
                        Objects.requireNonNullElse(silence.datasetId, 0L),
                        Objects.requireNonNullElse(silence.checkId, 0L),
                        silence.owner)
                .chain(ids -> Steps.forEach(
                        Batches.ofIds(ids),
                        batch -> Sql.execute(
                                "UPDATE incident SET review_at = ?2 WHERE id IN (?1) AND state <> 'RESOLVED'",
                                batch,
                                now)));
    }

    private static Uni<List<Placed<SilenceRow>>> read(Filter filter, int limit) {
        return filter.page(Object[].class, Placed.query("SilenceRow"), "r.id desc", 0, limit)
                .map(rows -> rows.stream()
                        .map(row -> Placed.read(SilenceRow.class, row))
                        .toList());
    }
}
