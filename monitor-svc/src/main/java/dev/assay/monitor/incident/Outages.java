package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.incident.AffectedChecks;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.metadata.incident.UnreachableRuns;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Incident;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes one incident of all the errors of an unreachable source, and ends it with the source's next verdict. */
@ApplicationScoped
public class Outages {
    private static final int MAX_REASON = 500;

    /** A batch's tasks, split into those that an outage explains and the others. */
    record Sorted(List<IncidentRow> unresolved, Map<Long, List<EndedTask>> bySource, List<EndedTask> others) {}

    private final Transactions transactions;
    private final IncidentStore store;
    private final AffectedChecks affected;
    private final SystemIncidents incidents;
    private final Rounds rounds;
    private final Clock clock;

    Outages(
            Transactions transactions,
            IncidentStore store,
            AffectedChecks affected,
            SystemIncidents incidents,
            Rounds rounds,
            Clock clock) {
        this.transactions = transactions;
        this.store = store;
        this.affected = affected;
        this.incidents = incidents;
        this.rounds = rounds;
        this.clock = clock;
    }

    /** Ends the incidents of the sources that are back. */
    public Uni<Void> runOnce() {
        return transactions.run(() -> store.lockUnresolved(Incident.Kind.SOURCE_UNREACHABLE)
                .chain(unresolved -> Steps.map(unresolved, Outages::ifOver))
                .map(found -> found.stream().flatMap(Optional::stream).toList())
                .chain(over -> over.isEmpty()
                        ? Steps.done()
                        : rounds.play(over, clock.instant(), round -> incidents.recover(over, round))));
    }

    Uni<Sorted> sort(List<EndedTask> tasks) {
        return tasks.stream().noneMatch(EndedTask::isUnreachable)
                ? Uni.createFrom().item(new Sorted(List.of(), Map.of(), tasks))
                : store.lockUnresolved(Incident.Kind.SOURCE_UNREACHABLE).map(unresolved -> sort(tasks, unresolved));
    }

    Uni<Void> fold(Sorted sorted, Round round) {
        return Steps.forEach(
                sorted.bySource().entrySet(),
                source -> sorted.unresolved().stream()
                        .filter(incident -> source.getKey().equals(incident.dataSourceId))
                        .findFirst()
                        .map(incident -> Uni.createFrom().item(incident))
                        .orElseGet(() -> open(source.getValue().get(0), round))
                        .chain(incident -> extend(incident, source.getValue(), round)));
    }

    // A cross check may have missed its other source, so by itself it proves nothing about its own.
    private static Sorted sort(List<EndedTask> tasks, List<IncidentRow> unresolved) {
        Set<Long> down = Stream.concat(
                        unresolved.stream().map(incident -> requireNonNull(incident.dataSourceId)),
                        tasks.stream()
                                .filter(task ->
                                        task.isUnreachable() && !task.subject().readsOtherSources())
                                .map(task -> task.subject().sourceId()))
                .collect(toSet());
        Predicate<EndedTask> isExplained =
                task -> task.isUnreachable() && down.contains(task.subject().sourceId());
        return new Sorted(
                unresolved,
                tasks.stream()
                        .filter(isExplained)
                        .collect(groupingBy(task -> task.subject().sourceId())),
                tasks.stream().filter(isExplained.negate()).toList());
    }

    private Uni<IncidentRow> open(EndedTask first, Round round) {
        return incidents.open(Incident.Kind.SOURCE_UNREACHABLE, round, incident -> {
            incident.dataSourceId = first.subject().sourceId();
            incident.lastResultId = first.results().get(0).id;
            incident.failureCount = 0;
        });
    }

    private Uni<?> extend(IncidentRow incident, List<EndedTask> tasks, Round round) {
        ResultRow last = tasks.get(tasks.size() - 1).results().get(0);
        incident.lastResultId = Math.max(incident.lastResultId, last.id);
        incident.reason = Texts.cut(last.reason, MAX_REASON);
        incident.failureCount += tasks.stream()
                .map(task -> task.results().get(0).runId)
                .collect(toSet())
                .size();
        Set<Long> checkIds =
                tasks.stream().map(task -> task.subject().checkId()).collect(toSet());
        return affected.add(incident.id, checkIds)
                .invoke(added -> Review.part(
                        round,
                        incident,
                        tasks.stream()
                                .map(task -> new Affected(
                                        task.subject(),
                                        task.failures(),
                                        added.contains(task.subject().checkId())))
                                .toList()));
    }

    private static Uni<Optional<IncidentRow>> ifOver(IncidentRow incident) {
        return UnreachableRuns.verdictAfter(requireNonNull(incident.dataSourceId), incident.lastResultId)
                .invoke(verdict -> verdict.ifPresent(resultId -> incident.lastResultId = resultId))
                .map(verdict -> verdict.map(resultId -> incident));
    }
}
