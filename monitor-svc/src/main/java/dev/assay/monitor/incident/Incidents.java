package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.match.Route;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The stage that folds a batch of tasks into their checks' incidents. */
final class Incidents {
    private static final int MAX_REMEMBERED_SEGMENTS = 1000;

    private final IncidentStore store;
    private final Round round;
    private final Map<Long, List<IncidentRow>> unresolvedByCheck = new HashMap<>();

    Incidents(IncidentStore store, Round round, List<IncidentRow> unresolved) {
        this.store = store;
        this.round = round;
        unresolved.forEach(
                incident -> unresolved(requireNonNull(incident.checkId)).add(incident));
    }

    Uni<Void> fold(EndedTask task) {
        List<IncidentRow> unresolved = unresolved(task.subject().checkId());
        Optional<IncidentRow> ofPartition = unresolved.stream()
                .filter(incident -> incident.kind == Incident.Kind.PARTITION && task.isOfDate(incident))
                .findFirst();
        Optional<IncidentRow> ofCheck = unresolved.stream()
                .filter(incident -> incident.kind == Incident.Kind.CHECK)
                .findFirst();
        if (task.failures().isEmpty()) {
            ofPartition.ifPresent(incident -> recover(incident, task));
            ofCheck.filter(incident -> task.isNewest() && !task.isBackfill())
                    .ifPresent(incident -> recover(incident, task));
            return Steps.done();
        }
        if (ofPartition.isPresent() || task.isRecheck()) {
            // If the check's own incident is about this very partition, a second one would only repeat it.
            return extend(ofPartition.or(() -> ofCheck.filter(task::isOfDate)), Incident.Kind.PARTITION, task);
        }
        if (task.isNewest()) {
            return extend(ofCheck, Incident.Kind.CHECK, task);
        }
        tellOnce(task.affected());
        return Steps.done();
    }

    private Uni<Void> extend(Optional<IncidentRow> found, Incident.Kind kind, EndedTask task) {
        IncidentRow incident = found.orElseGet(() -> newIncident(task.subject()));
        ResultRow worst = task.failures().get(0);
        boolean hasNewSegment = rememberSegments(incident, task.failures());
        boolean isWorse = hasNewSegment || Movers.isWorse(worst.state, incident.severity);
        if (Movers.isWorse(worst.state, incident.severity)) {
            incident.severity = worst.state;
        }
        incident.kind = kind;
        incident.lastResultId = worst.id;
        incident.executionDate = worst.executionDate;
        incident.failureCount++;
        if (found.isPresent() && isWorse) {
            incident.worsenings++;
            round.record(incident, IncidentEvent.Kind.WORSENED, "");
        }
        return (found.isPresent() ? Steps.done() : open(incident))
                .invoke(() -> Review.whole(round, incident, List.of(task.affected())));
    }

    private IncidentRow newIncident(Subject subject) {
        IncidentRow incident = new IncidentRow();
        incident.dataSourceId = subject.sourceId();
        incident.datasetId = subject.datasetId();
        incident.checkId = subject.checkId();
        incident.severity = Result.State.WARN;
        incident.openedAt = round.now;
        unresolved(subject.checkId()).add(incident);
        return incident;
    }

    private Uni<Void> open(IncidentRow incident) {
        return store.insert(incident).invoke(() -> round.record(incident, IncidentEvent.Kind.OPENED, ""));
    }

    private static boolean rememberSegments(IncidentRow incident, List<ResultRow> failures) {
        List<String> segments = Stream.concat(
                        incident.failedSegments.stream(), failures.stream().map(failure -> failure.segment))
                .filter(segment -> !segment.isEmpty())
                .distinct()
                .limit(MAX_REMEMBERED_SEGMENTS)
                .toList();
        boolean hasGrown = segments.size() > incident.failedSegments.size();
        incident.failedSegments = segments;
        return hasGrown;
    }

    /** A recovery is told once, however many segments pass. */
    private void recover(IncidentRow incident, EndedTask task) {
        task.pass().ifPresent(pass -> {
            unresolved(pass.checkId).removeIf(other -> other.id == incident.id);
            incident.lastResultId = pass.id;
            round.recover(incident);
            if (!task.isBackfill()) {
                round.tellEnd(
                        incident, task.subject(), destination -> Outgoing.recovery(destination, pass, incident.id));
            }
        });
    }

    /** A failure of an older date has no incident, so it is the first in its row and is never repeated. */
    private void tellOnce(Affected check) {
        ResultRow worst = check.failures().get(0);
        List<Route> routes = round.rules.routes(check.subject(), worst.state);
        boolean isAudible = round.silences.covering(check.subject()).isEmpty();
        Map<String, Route> firing = new LinkedHashMap<>();
        routes.stream()
                .filter(route -> isAudible && route.rule().getAfterFailures() <= 1)
                .sorted(Comparator.comparing(route -> route.opensAt(round.now)))
                .forEachOrdered(route -> firing.putIfAbsent(route.destination(), route));
        firing.forEach((destination, route) ->
                round.send(check.alert(destination, null), route, check.subject(), route.opensAt(round.now)));
        if (!firing.isEmpty()) {
            round.follow(check.failures(), worst.id);
        } else if (!routes.isEmpty()) {
            round.suppress(check.failures());
        }
    }

    private List<IncidentRow> unresolved(long checkId) {
        return unresolvedByCheck.computeIfAbsent(checkId, id -> new ArrayList<>());
    }
}
