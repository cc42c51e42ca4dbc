package dev.assay.metadata.incident;

import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The statements on the checks that an incident without a check of its own holds up. */
@ApplicationScoped
public class AffectedChecks {
    public Uni<List<Long>> of(long incidentId) {
        return Sql.selectNative(Long.class, "SELECT check_id FROM incident_check WHERE incident_id = ?1", incidentId);
    }

    /** Adds checks to an incident, and returns those that were not in it yet. */
    public Uni<Set<Long>> add(long incidentId, Collection<Long> checkIds) {
        if (checkIds.isEmpty()) {
            return Uni.createFrom().item(Set.of());
        }
        return Sql.selectNative(
                        Long.class,
                        "SELECT check_id FROM incident_check WHERE incident_id = ?1 AND check_id IN (?2)",
                        incidentId,
                        checkIds)
                .map(Set::copyOf)
                .map(known ->
                        checkIds.stream().filter(id -> !known.contains(id)).collect(toSet()))
                .call(added -> Sql.insertAll(
                        "INSERT INTO incident_check (incident_id, check_id)",
                        added.stream().map(id -> List.of(incidentId, id)).toList(),
                        ""));
    }

    /** Some checks of these datasets that are not in the incident yet. */
    public Uni<List<Long>> notYetIn(long incidentId, Collection<Long> datasetIds, int limit) {
        return Sql.selectNative(
                Long.class,
                "SELECT c.id FROM dataset_check c WHERE c.dataset_id IN (?2) AND NOT EXISTS (SELECT 1 FROM incident_check a"
                        + " WHERE a.incident_id = ?1 AND a.check_id = c.id) LIMIT " + limit,
                incidentId,
                datasetIds);
    }
}
