package dev.assay.metadata.history;

import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.Incident;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** Reads incidents. */
@ApplicationScoped
public class IncidentReader {
    /** Newest first. Zero and an empty list mean any. */
    public Uni<List<Named<IncidentRow>>> page(long datasetId, List<Incident.State> states, long beforeId, int limit) {
        return new IdQuery("incident")
                .matching("dataset_id", datasetId, "dataset_id")
                .inStates(states)
                .newest(beforeId, limit)
                .chain(ids -> IdQuery.load(
                        ids, Named.query("IncidentRow", "r.id desc"), row -> Named.read(IncidentRow.class, row)));
    }
}
