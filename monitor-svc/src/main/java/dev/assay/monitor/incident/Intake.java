package dev.assay.monitor.incident;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.DeliveryStore.Addressed;
import dev.assay.metadata.delivery.Notice;
import dev.assay.metadata.delivery.OutboxStore;
import dev.assay.metadata.delivery.OutboxStore.TaskResults;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The way from a result to its deliveries. The stages are assembled here, and a batch commits as a whole. */
@ApplicationScoped
public class Intake {
    private static final int BATCH_SIZE = 500;

    private final Transactions transactions;
    private final OutboxStore outbox;
    private final Incidents incidents;
    private final DeliveryStore deliveries;
    private final Clock clock;

    Intake(Transactions transactions, OutboxStore outbox, Incidents incidents, DeliveryStore deliveries, Clock clock) {
        this.transactions = transactions;
        this.outbox = outbox;
        this.incidents = incidents;
        this.deliveries = deliveries;
        this.clock = clock;
    }

    /** Takes in one batch of waiting results. True if it was full, so that more are likely to wait. */
    public Uni<Boolean> runOnce() {
        return transactions.run(() -> outbox.claim(BATCH_SIZE)
                .chain(tasks -> tasks.isEmpty() ? Uni.createFrom().item(false) : takeIn(tasks, clock.instant())));
    }

    private Uni<Boolean> takeIn(List<TaskResults> tasks, Instant now) {
        List<Long> resultIds = tasks.stream()
                .flatMap(task -> task.results().stream())
                .map(result -> result.id)
                .toList();
        return incidents
                .fold(tasks, now)
                .map(Intake::address)
                .call(addressed -> deliveries.insert(addressed, now))
                .call(addressed -> settle(resultIds, addressed))
                .replaceWith(resultIds.size() >= BATCH_SIZE);
    }

    private static List<Addressed> address(List<Notice> notices) {
        return notices.stream()
                .flatMap(notice ->
                        notice.result().alertList.stream().distinct().map(entry -> new Addressed(notice, entry)))
                .toList();
    }

    private Uni<Void> settle(List<Long> resultIds, List<Addressed> addressed) {
        Set<Long> told = addressed.stream()
                .map(delivery -> delivery.notice().result().id)
                .collect(toSet());
        Map<Boolean, List<Long>> byTold = resultIds.stream().collect(partitioningBy(told::contains));
        return outbox.settle(byTold.getOrDefault(true, List.of()), Result.AlertTag.PENDING)
                .chain(() -> outbox.settle(byTold.getOrDefault(false, List.of()), Result.AlertTag.NONE));
    }
}
