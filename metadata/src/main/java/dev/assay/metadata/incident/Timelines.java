package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.IncidentEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;

/** The statements on incidents' timelines. */
@ApplicationScoped
public class Timelines {
    public static final int MAX_TEXT = 4000;

    /** A line to add. {@code actor} is empty for what Assay did, and {@code resultId} zero if no result caused it. */
    public record Entry(long incidentId, IncidentEvent.Kind kind, String actor, String text, long resultId) {}

    public Uni<Void> add(List<Entry> entries, Instant now) {
        return Sql.insertAll(
                "INSERT INTO incident_event (incident_id, kind, actor, text, result_id, created_at)",
                entries.stream()
                        .map(entry -> List.<Object>of(
                                entry.incidentId(),
                                entry.kind().name(),
                                entry.actor(),
                                Texts.cut(entry.text(), MAX_TEXT),
                                entry.resultId(),
                                now))
                        .toList(),
                "");
    }

    public Uni<List<IncidentEventRow>> newestFirst(long incidentId, int limit) {
        return Sql.select(
                IncidentEventRow.class,
                "from IncidentEventRow where incidentId = ?1 order by id desc limit " + limit,
                incidentId);
    }
}
