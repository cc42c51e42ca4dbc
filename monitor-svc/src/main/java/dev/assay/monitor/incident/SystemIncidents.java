package dev.assay.monitor.incident;

import dev.assay.metadata.history.IncidentReader;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.function.Consumer;

/** Opens and ends the incidents that are about many checks. The caller has locked those of their kind. */
@ApplicationScoped
class SystemIncidents {
    private final IncidentStore store;
    private final IncidentReader reader;

    SystemIncidents(IncidentStore store, IncidentReader reader) {
        this.store = store;
        this.reader = reader;
    }

    /** {@code place} says what the incident is of. */
    Uni<IncidentRow> open(Incident.Kind kind, Round round, Consumer<IncidentRow> place) {
        IncidentRow incident = new IncidentRow();
        incident.kind = kind;
        incident.failureCount = 1;
        incident.openedAt = round.now;
        place.accept(incident);
        return store.insert(incident)
                .invoke(() -> round.record(incident, IncidentEvent.Kind.OPENED, ""))
                .replaceWith(incident);
    }

    Uni<Void> recover(List<IncidentRow> incidents, Round round) {
        incidents.forEach(round::recover);
        return reader.find(incidents.stream().map(incident -> incident.id).toList())
                .invoke(ended -> ended.forEach(placed -> round.tellEnd(placed, null)))
                .replaceWithVoid();
    }
}
