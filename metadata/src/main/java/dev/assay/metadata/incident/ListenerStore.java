package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** The statements on who has been told of which incident. The caller holds the incidents' locks. */
@ApplicationScoped
public class ListenerStore {
    public Uni<List<ListenerRow>> of(List<Long> incidentIds) {
        return incidentIds.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Sql.select(ListenerRow.class, "from ListenerRow where incidentId in (?1) order by id", incidentIds);
    }

    public Uni<Void> insert(List<ListenerRow> listeners) {
        return Sql.insertAll(
                "INSERT INTO incident_listener (incident_id, destination, rule_id, result_id, worsenings, is_escalated,"
                        + " first_told_at, last_told_at)",
                listeners.stream()
                        .map(listener -> List.<Object>of(
                                listener.incidentId,
                                listener.destination,
                                listener.ruleId,
                                listener.resultId,
                                listener.worsenings,
                                listener.isEscalated,
                                listener.firstToldAt,
                                listener.lastToldAt))
                        .toList(),
                "");
    }
}
