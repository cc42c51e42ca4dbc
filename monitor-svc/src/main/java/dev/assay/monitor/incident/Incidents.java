package dev.assay.monitor.incident;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.DeliveryRow.Kind;
import dev.assay.metadata.delivery.Notice;
import dev.assay.metadata.delivery.OutboxStore;
import dev.assay.metadata.delivery.OutboxStore.TaskResults;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Incident;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stage that opens, extends and resolves incidents, and says which results are worth telling. */
@ApplicationScoped
class Incidents {
    private static final List<Result.State> FAILING_WORST_FIRST =
            List.of(Result.State.FAIL, Result.State.ERROR, Result.State.WARN);

    private final OutboxStore store;

    Incidents(OutboxStore store) {
        this.store = store;
    }

    Uni<List<Notice>> fold(List<TaskResults> tasks, Instant now) {
        List<Long> checkIds =
                tasks.stream().map(TaskResults::checkId).distinct().toList();
        return store.unresolvedIncidents(checkIds)
                .chain(incidents -> {
                    Map<Long, IncidentRow> unresolvedByCheck = new HashMap<>();
                    incidents.forEach(incident -> unresolvedByCheck.put(incident.checkId, incident));
                    return Steps.map(tasks, task -> fold(task, unresolvedByCheck, now));
                })
                .map(notices -> notices.stream().flatMap(List::stream).toList());
    }

    private Uni<List<Notice>> fold(TaskResults task, Map<Long, IncidentRow> unresolvedByCheck, Instant now) {
        List<ResultRow> failing = task.results().stream()
                .filter(result -> FAILING_WORST_FIRST.contains(result.state))
                .sorted(Comparator.comparing(result -> FAILING_WORST_FIRST.indexOf(result.state)))
                .toList();
        if (!task.isNewest()) {
            return Uni.createFrom().item(failures(failing, null));
        }
        if (failing.isEmpty()) {
            return Uni.createFrom().item(resolve(task, unresolvedByCheck, now));
        }
        return openOrExtend(failing.get(0), unresolvedByCheck, now).map(incident -> failures(failing, incident.id));
    }

    private Uni<IncidentRow> openOrExtend(ResultRow worst, Map<Long, IncidentRow> unresolvedByCheck, Instant now) {
        IncidentRow unresolved = unresolvedByCheck.get(worst.checkId);
        if (unresolved != null) {
            unresolved.lastResultId = worst.id;
            return Uni.createFrom().item(unresolved);
        }
        IncidentRow opened = new IncidentRow();
        opened.datasetId = worst.datasetId;
        opened.checkId = worst.checkId;
        opened.state = Incident.State.OPEN;
        opened.lastResultId = worst.id;
        opened.openedAt = now;
        unresolvedByCheck.put(worst.checkId, opened);
        return store.insert(opened).replaceWith(opened);
    }

    /** A recovery is told once, however many segments pass. */
    private static List<Notice> resolve(TaskResults task, Map<Long, IncidentRow> unresolvedByCheck, Instant now) {
        Optional<ResultRow> pass = task.results().stream()
                .filter(result -> result.state == Result.State.PASS)
                .findFirst();
        IncidentRow incident = unresolvedByCheck.get(task.checkId());
        if (incident == null || pass.isEmpty()) {
            return List.of();
        }
        unresolvedByCheck.remove(task.checkId());
        incident.state = Incident.State.RESOLVED;
        incident.lastResultId = pass.get().id;
        incident.resolvedAt = now;
        return List.of(new Notice(Kind.RECOVERY, pass.get(), incident.id));
    }

    private static List<Notice> failures(List<ResultRow> failing, @Nullable Long incidentId) {
        return failing.stream()
                .map(result -> new Notice(Kind.FAILURE, result, incidentId))
                .toList();
    }
}
