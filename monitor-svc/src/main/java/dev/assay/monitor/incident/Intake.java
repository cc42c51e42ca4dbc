package dev.assay.monitor.incident;

import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.OutboxStore;
import dev.assay.metadata.delivery.OutboxStore.TaskResults;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The way from a result to its deliveries. The stages are assembled here, and a batch commits as a whole. */
@ApplicationScoped
public class Intake {
    private static final int BATCH_SIZE = 500;

    private final Transactions transactions;
    private final OutboxStore outbox;
    private final EndedTasks endedTasks;
    private final IncidentStore incidents;
    private final Outages outages;
    private final Rounds rounds;
    private final Clock clock;

    Intake(
            Transactions transactions,
            OutboxStore outbox,
            EndedTasks endedTasks,
            IncidentStore incidents,
            Outages outages,
            Rounds rounds,
            Clock clock) {
        this.transactions = transactions;
        this.outbox = outbox;
        this.endedTasks = endedTasks;
        this.incidents = incidents;
        this.outages = outages;
        this.rounds = rounds;
        this.clock = clock;
    }

    /** Takes in one batch of waiting results. True if it was full, so that more are likely to wait. */
    public Uni<Boolean> runOnce() {
        return transactions.run(() -> outbox.claim(BATCH_SIZE)
                .chain(claimed -> claimed.isEmpty() ? Uni.createFrom().item(false) : takeIn(claimed)));
    }

    private Uni<Boolean> takeIn(List<TaskResults> claimed) {
        List<Long> resultIds = claimed.stream()
                .flatMap(task -> task.results().stream())
                .map(result -> result.id)
                .toList();
        Set<Long> checkIds = claimed.stream().map(TaskResults::checkId).collect(toSet());
        return endedTasks
                .read(claimed)
                .chain(tasks -> outages.sort(tasks))
                .chain(sorted ->
                        incidents.lockUnresolvedOf(checkIds).chain(ofChecks -> fold(sorted, ofChecks, resultIds)))
                .replaceWith(resultIds.size() >= BATCH_SIZE);
    }

    private Uni<Void> fold(Outages.Sorted sorted, List<IncidentRow> ofChecks, List<Long> resultIds) {
        List<IncidentRow> locked =
                Stream.concat(sorted.unresolved().stream(), ofChecks.stream()).toList();
        return rounds.play(
                locked,
                clock.instant(),
                round -> outages.fold(sorted, round)
                        .chain(() -> Steps.forEach(sorted.others(), new Incidents(incidents, round, ofChecks)::fold))
                        .chain(() -> settle(resultIds, round)));
    }

    // Those that are told get their tag when the round is written.
    private Uni<Void> settle(List<Long> resultIds, Round round) {
        Map<Boolean, List<Long>> bySuppressed =
                resultIds.stream().collect(Collectors.partitioningBy(round.suppressedResults::contains));
        return outbox.settle(bySuppressed.getOrDefault(true, List.of()), Result.AlertTag.SUPPRESSED)
                .chain(() -> outbox.settle(bySuppressed.getOrDefault(false, List.of()), Result.AlertTag.NONE));
    }
}
