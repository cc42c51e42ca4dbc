package dev.assay.monitor.send;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.DeliveryStore.Subject;
import dev.assay.monitor.channel.Notifier;
import dev.assay.monitor.channel.Notifiers;
import dev.assay.monitor.message.Alert;
import dev.assay.monitor.message.Alerts;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stage that merges a destination's waiting deliveries into its next message. */
@ApplicationScoped
class Packer {
    private static final int LOOK_AHEAD = 20;

    private final Notifiers notifiers;
    private final DeliveryStore store;
    private final Alerts alerts;

    Packer(Notifiers notifiers, DeliveryStore store, Alerts alerts) {
        this.notifiers = notifiers;
        this.store = store;
        this.alerts = alerts;
    }

    Uni<Optional<Parcel>> pack(String destination) {
        return notifiers
                .find(destination)
                .chain(notifier -> store.waiting(destination, notifier.capacity() + LOOK_AHEAD)
                        .chain(waiting -> pack(notifier, waiting)));
    }

    private Uni<Optional<Parcel>> pack(Notifier notifier, List<DeliveryRow> waiting) {
        if (!waiting.isEmpty() && waiting.get(0).kind == DeliveryRow.Kind.TEST) {
            return Uni.createFrom().item(Optional.of(new Parcel(notifier, waiting, List.of())));
        }
        List<DeliveryRow> chosen = leastTried(waiting, notifier.capacity());
        return store.subjects(chosen).map(subjects -> fill(notifier, chosen, subjects));
    }

    private Optional<Parcel> fill(Notifier notifier, List<DeliveryRow> chosen, List<Subject> subjects) {
        Map<Long, Subject> byResult =
                subjects.stream().collect(toMap(subject -> subject.result().id, subject -> subject));
        // A check may have been deleted between the two reads.
        List<DeliveryRow> deliveries = chosen.stream()
                .filter(delivery -> byResult.containsKey(delivery.resultId))
                .toList();
        if (deliveries.isEmpty()) {
            return Optional.empty();
        }
        List<Alert> told = deliveries.stream()
                .map(delivery -> alerts.of(delivery, requireNonNull(byResult.get(delivery.resultId))))
                .toList();
        int count = notifier.fit(told);
        return Optional.of(new Parcel(notifier, deliveries.subList(0, count), told.subList(0, count)));
    }

    /**
     * An alert that its receiver chokes on must not hold up the rest, so those tried least go first. None overtakes an
     * earlier one of its own check: a recovery never arrives before its failure.
     */
    private static List<DeliveryRow> leastTried(List<DeliveryRow> oldestFirst, int count) {
        Map<Long, Integer> mostTriesByCheck = new HashMap<>();
        Map<Long, Integer> ranks = new HashMap<>();
        for (DeliveryRow delivery : oldestFirst) {
            ranks.put(delivery.id, mostTriesByCheck.merge(delivery.checkId, delivery.attempts, Math::max));
        }
        return oldestFirst.stream()
                .sorted(comparing(delivery -> ranks.getOrDefault(delivery.id, 0)))
                .limit(count)
                .sorted(comparing(delivery -> delivery.id))
                .toList();
    }
}
