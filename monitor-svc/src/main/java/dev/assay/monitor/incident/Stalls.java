package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.alerting.Subjects;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.incident.AffectedChecks;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.metadata.incident.StallReader;
import dev.assay.v1.Incident;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Raises the alarm when checks do not run at all, since that would otherwise look like good news. */
@ApplicationScoped
public class Stalls {
    // Long enough for a worker or a master to restart.
    private static final Duration WORKER_PATIENCE = Duration.ofSeconds(45);
    private static final int MAX_NEW_CHECKS = 5000;
    private static final int MAX_NEW_DATASETS = 500;

    private final Transactions transactions;
    private final StallReader stalls;
    private final IncidentStore store;
    private final AffectedChecks affected;
    private final Subjects subjects;
    private final SystemIncidents incidents;
    private final Rounds rounds;
    private final Clock clock;
    private final Duration overdueAfter;

    Stalls(
            Transactions transactions,
            StallReader stalls,
            IncidentStore store,
            AffectedChecks affected,
            Subjects subjects,
            SystemIncidents incidents,
            Rounds rounds,
            Clock clock,
            @ConfigProperty(name = "assay.overdue-after") Duration overdueAfter) {
        this.transactions = transactions;
        this.stalls = stalls;
        this.store = store;
        this.affected = affected;
        this.subjects = subjects;
        this.incidents = incidents;
        this.rounds = rounds;
        this.clock = clock;
        this.overdueAfter = overdueAfter;
    }

    // Each looks after it has the lock, so that no monitor acts on an older view than the one before it.
    public Uni<Void> runOnce() {
        return transactions
                .run(store::deleteOrphans)
                .chain(() -> transactions.run(() -> store.lockUnresolved(Incident.Kind.NO_WORKER)
                        .chain(unresolved -> watchWorkers(unresolved, clock.instant()))))
                .chain(() -> transactions.run(() -> store.lockUnresolved(Incident.Kind.RUN_OVERDUE)
                        .chain(unresolved -> watchRuns(unresolved, clock.instant()))));
    }

    private Uni<Void> watchWorkers(List<IncidentRow> unresolved, Instant now) {
        return stalls.withoutWorker(WORKER_PATIENCE, now).chain(datasetIds -> {
            if (datasetIds.isEmpty() && unresolved.isEmpty()) {
                return Steps.done();
            }
            return rounds.play(
                    unresolved,
                    now,
                    round -> datasetIds.isEmpty()
                            ? incidents.recover(unresolved, round)
                            : raiseNoWorker(unresolved, datasetIds, round));
        });
    }

    private Uni<?> raiseNoWorker(List<IncidentRow> unresolved, Set<Long> datasetIds, Round round) {
        Uni<IncidentRow> found = unresolved.isEmpty()
                ? incidents.open(Incident.Kind.NO_WORKER, round, incident -> {})
                : Uni.createFrom().item(unresolved.get(0));
        return found.chain(incident -> affected.notYetIn(incident.id, datasetIds, MAX_NEW_CHECKS)
                .chain(subjects::of)
                .chain(checks -> addChecks(incident, checks.values(), round)));
    }

    private Uni<Void> watchRuns(List<IncidentRow> unresolved, Instant now) {
        return stalls.overdue(overdueAfter, now).chain(overdue -> {
            List<IncidentRow> over = unresolved.stream()
                    .filter(incident -> !overdue.contains(requireNonNull(incident.datasetId)))
                    .toList();
            return untold(overdue, unresolved, now.minus(overdueAfter))
                    .chain(fresh -> over.isEmpty() && fresh.isEmpty()
                            ? Steps.done()
                            : rounds.play(
                                    over,
                                    now,
                                    round -> incidents.recover(over, round).chain(() -> raiseOverdue(fresh, round))));
        });
    }

    // Runs that had no worker are late for a reason that has been told, and get their full time once one is back.
    private Uni<List<Long>> untold(Set<Long> overdue, List<IncidentRow> unresolved, Instant cutoff) {
        Set<Long> fresh = new HashSet<>(overdue);
        unresolved.forEach(incident -> fresh.remove(requireNonNull(incident.datasetId)));
        return fresh.isEmpty()
                ? Uni.createFrom().item(List.of())
                : stalls.withoutWorkerSince(cutoff)
                        .map(explained -> fresh.stream()
                                .filter(id -> !explained.contains(id))
                                .limit(MAX_NEW_DATASETS)
                                .toList());
    }

    private Uni<Void> raiseOverdue(List<Long> datasetIds, Round round) {
        return datasetIds.isEmpty()
                ? Steps.done()
                : stalls.checksOf(datasetIds)
                        .chain(subjects::of)
                        .map(checks -> checks.values().stream().collect(groupingBy(Subject::datasetId)))
                        .chain(byDataset -> Steps.forEach(byDataset.values(), checks -> openOverdue(checks, round)));
    }

    private Uni<?> openOverdue(List<Subject> checks, Round round) {
        return incidents
                .open(Incident.Kind.RUN_OVERDUE, round, incident -> {
                    incident.dataSourceId = checks.get(0).sourceId();
                    incident.datasetId = checks.get(0).datasetId();
                })
                .chain(incident -> addChecks(incident, checks, round));
    }

    private Uni<?> addChecks(IncidentRow incident, Collection<Subject> checks, Round round) {
        return affected.add(incident.id, checks.stream().map(Subject::checkId).toList())
                .invoke(() -> Review.part(
                        round,
                        incident,
                        checks.stream().map(Affected::withoutResult).toList()));
    }
}
