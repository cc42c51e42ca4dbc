package dev.assay.metadata.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.incident.IncidentRow;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads incidents for a receiver that keeps their state, and so must hear of them for as long as they last. */
@ApplicationScoped
public class IncidentSpans {
    /** An incident and its names, which are empty where it has none. */
    public record Span(IncidentRow incident, String datasetName, String checkName, String owner) {}

    public Uni<Map<Long, Span>> find(List<Long> incidentIds) {
        if (incidentIds.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return Sql.select(
                        Object[].class,
                        "select i, d.datasetName, c.checkName, c.owner from IncidentRow i"
                                + " left join DatasetRow d on d.id = i.datasetId"
                                + " left join CheckRow c on c.id = i.checkId where i.id in (?1)",
                        incidentIds)
                .map(rows -> rows.stream()
                        .map(row -> new Span((IncidentRow) row[0], text(row, 1), text(row, 2), text(row, 3)))
                        .collect(toMap(span -> span.incident().id, span -> span)));
    }

    /** The id of the latest delivery that reached a destination, for each incident that lasted beyond {@code since}. */
    public Uni<List<Long>> latestTold(String destination, Instant since) {
        return Sql.selectNative(
                Long.class,
                "SELECT MAX(d.id) FROM (SELECT id FROM incident WHERE state IN ('OPEN', 'ACKNOWLEDGED')"
                        + " UNION SELECT id FROM incident WHERE state = 'RESOLVED' AND resolved_at > ?2) i"
                        + " JOIN delivery d ON d.incident_id = i.id AND d.destination = ?1 AND d.state = 'SENT'"
                        + " GROUP BY i.id",
                destination,
                since);
    }

    private static String text(Object[] row, int column) {
        return requireNonNullElse((String) row[column], "");
    }
}
