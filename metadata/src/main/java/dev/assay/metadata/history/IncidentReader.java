package dev.assay.metadata.history;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.Incident;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;

/** Reads incidents. */
@ApplicationScoped
public class IncidentReader {
    /** Which incidents to list. Zero and empty mean any. */
    public record Search(
            String sourceName,
            long datasetId,
            long checkId,
            String owner,
            String assignee,
            List<Incident.State> states) {}

    /** Newest first. */
    public Uni<List<Placed<IncidentRow>>> page(Search search, long beforeId, int limit) {
        IdQuery query = new IdQuery("incident")
                .matching("check_id", search.checkId(), "check_id")
                .matching("dataset_id", search.datasetId(), "dataset_id")
                .inStates(search.states());
        if (!search.assignee().isEmpty()) {
            query = query.where("assignee = ?", search.assignee()).otherwiseBy("incident_by_assignee");
        }
        if (!search.sourceName().isEmpty()) {
            query = query.where(
                    "data_source_id = (SELECT s.id FROM data_source s WHERE s.name = ?)", search.sourceName());
        }
        if (!search.owner().isEmpty()) {
            query = query.where("check_id IN (SELECT c.id FROM dataset_check c WHERE c.owner = ?)", search.owner());
        }
        return query.newest(beforeId, limit).chain(this::find);
    }

    /** Newest first. */
    public Uni<List<Placed<IncidentRow>>> find(List<Long> ids) {
        return IdQuery.load(
                ids,
                Placed.query("IncidentRow") + " where r.id in ?1 order by r.id desc",
                row -> Placed.read(IncidentRow.class, row));
    }

    public Uni<Map<Incident.State, Long>> countUnresolved() {
        return Sql.select(
                        Object[].class,
                        "select state, count(*) from IncidentRow where state in ?1 group by state",
                        List.of(Incident.State.OPEN, Incident.State.ACKNOWLEDGED))
                .map(rows -> rows.stream().collect(toMap(row -> (Incident.State) row[0], row -> (Long) row[1])));
    }
}
