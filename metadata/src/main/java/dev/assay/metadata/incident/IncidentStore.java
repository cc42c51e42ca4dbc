package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Incident;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The statements that find incidents in order to change them. Each locks what it returns. */
@ApplicationScoped
public class IncidentStore {
    public Uni<Optional<IncidentRow>> lock(long id) {
        return locked("id = ?1 FOR UPDATE", id).map(rows -> rows.stream().findFirst());
    }

    public Uni<List<IncidentRow>> lockUnresolvedOf(Collection<Long> checkIds) {
        return lockUnresolved("check_id IN (?1) AND state IN ('OPEN', 'ACKNOWLEDGED')", checkIds);
    }

    /** For the kinds without a check. Until the transaction ends, no other monitor opens or ends one of any such kind. */
    public Uni<List<IncidentRow>> lockUnresolved(Incident.Kind kind) {
        return Sql.selectNative(Integer.class, "SELECT id FROM system_incident_gate FOR UPDATE")
                .chain(() -> lockUnresolved("kind = ?1 AND resolved_at IS NULL", kind.name()));
    }

    /** Those whose review is due, less those that another monitor is busy with. */
    public Uni<List<IncidentRow>> claimDue(Instant now, int limit) {
        return locked("review_at <= ?1 ORDER BY review_at LIMIT " + limit + " FOR UPDATE SKIP LOCKED", now);
    }

    /** Deletes the incidents without a check whose source or dataset is gone. The others go with their checks. */
    public Uni<Void> deleteOrphans() {
        return Sql.selectNative(
                        Long.class,
                        "SELECT i.id FROM incident i LEFT JOIN data_source s ON s.id = i.data_source_id"
                                + " LEFT JOIN dataset d ON d.id = i.dataset_id"
                                + " WHERE i.kind IN ('SOURCE_UNREACHABLE', 'RUN_OVERDUE')"
                                + " AND (s.id IS NULL OR (i.dataset_id IS NOT NULL AND d.id IS NULL)) LIMIT 1000")
                .call(ids -> ids.isEmpty() ? Steps.done() : Sql.execute("DELETE FROM incident WHERE id IN (?1)", ids))
                .replaceWithVoid();
    }

    public Uni<Void> insert(IncidentRow incident) {
        return Panache.getSession().chain(session -> session.persist(incident));
    }

    // The search takes no lock, so that it cannot wait for incidents that it only passes over.
    private static Uni<List<IncidentRow>> lockUnresolved(String condition, Object parameter) {
        return Sql.selectNative(Long.class, "SELECT id FROM incident WHERE " + condition, parameter)
                .chain(ids -> ids.isEmpty()
                        ? Uni.createFrom().item(List.of())
                        : locked("id IN (?1) ORDER BY id FOR UPDATE", ids)
                                .map(rows -> rows.stream()
                                        .filter(row -> row.state != Incident.State.RESOLVED)
                                        .toList()));
    }

    private static Uni<List<IncidentRow>> locked(String condition, Object parameter) {
        return Sql.selectNative(Long.class, "SELECT id FROM incident WHERE " + condition, parameter)
                .chain(ids -> ids.isEmpty()
                        ? Uni.createFrom().item(List.of())
                        : Sql.select(IncidentRow.class, "from IncidentRow where id in (?1) order by id", ids));
    }
}
