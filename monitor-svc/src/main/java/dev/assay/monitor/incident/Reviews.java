package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.alerting.Subjects;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.IncidentReader;
import dev.assay.metadata.incident.AffectedChecks;
import dev.assay.metadata.incident.Failures;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Incident;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Looks again at incidents without a new result: to repeat, to escalate, after a silence, or once resolved by hand. */
@ApplicationScoped
public class Reviews {
    private static final int BATCH_SIZE = 500;

    private final Transactions transactions;
    private final IncidentStore store;
    private final IncidentReader reader;
    private final AffectedChecks affected;
    private final Subjects subjects;
    private final Failures failures;
    private final Rounds rounds;
    private final Clock clock;

    Reviews(
            Transactions transactions,
            IncidentStore store,
            IncidentReader reader,
            AffectedChecks affected,
            Subjects subjects,
            Failures failures,
            Rounds rounds,
            Clock clock) {
        this.transactions = transactions;
        this.store = store;
        this.reader = reader;
        this.affected = affected;
        this.subjects = subjects;
        this.failures = failures;
        this.rounds = rounds;
        this.clock = clock;
    }

    public Uni<Void> runOnce() {
        return Steps.whileFull(BATCH_SIZE, () -> transactions.run(() -> reviewBatch(clock.instant())));
    }

    private Uni<Integer> reviewBatch(Instant now) {
        return store.claimDue(now, BATCH_SIZE)
                .call(due -> due.isEmpty() ? Steps.done() : rounds.play(due, now, round -> review(due, round)))
                .map(List::size);
    }

    private Uni<Void> review(List<IncidentRow> due, Round round) {
        due.forEach(incident -> incident.reviewAt = null);
        List<IncidentRow> unresolved = due.stream()
                .filter(incident -> incident.state != Incident.State.RESOLVED)
                .toList();
        List<Long> resolvedIds = due.stream()
                .filter(incident -> incident.state == Incident.State.RESOLVED)
                .map(incident -> incident.id)
                .toList();
        return subjects.of(due.stream()
                        .flatMap(incident -> Stream.ofNullable(incident.checkId))
                        .collect(toSet()))
                .call(checks -> reader.find(resolvedIds)
                        .invoke(resolved -> resolved.forEach(placed -> {
                            Long checkId = placed.row().checkId;
                            round.tellEnd(placed, checkId == null ? null : checks.get(checkId));
                        })))
                .chain(checks -> reviewOfChecks(
                        unresolved.stream()
                                .filter(incident -> incident.checkId != null)
                                .toList(),
                        checks,
                        round))
                .chain(() -> Steps.forEach(
                        unresolved.stream()
                                .filter(incident -> incident.checkId == null)
                                .toList(),
                        incident -> reviewOfMany(incident, round)));
    }

    private Uni<Void> reviewOfChecks(List<IncidentRow> incidents, Map<Long, Subject> checks, Round round) {
        return failures.withSiblings(incidents.stream()
                        .map(incident -> incident.lastResultId)
                        .toList())
                .invoke(tasks -> incidents.forEach(incident -> {
                    Subject subject = checks.get(requireNonNull(incident.checkId));
                    List<ResultRow> ranked = Movers.rank(tasks.getOrDefault(incident.lastResultId, List.of()));
                    if (subject != null && !ranked.isEmpty()) {
                        Review.whole(round, incident, List.of(new Affected(subject, ranked, false)));
                    }
                }))
                .replaceWithVoid();
    }

    private Uni<?> reviewOfMany(IncidentRow incident, Round round) {
        return affected.of(incident.id)
                .chain(subjects::of)
                .invoke(checks -> Review.whole(
                        round,
                        incident,
                        checks.values().stream().map(Affected::withoutResult).toList()));
    }
}
