package dev.assay.monitor.send;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Alerts;
import dev.assay.monitor.channel.Notifier;
import dev.assay.monitor.channel.Notifiers.Target;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The stage that chooses a destination's next message from the deliveries that are due. */
@Startup
@ApplicationScoped
class Packer {
    private static final int LOOK_AHEAD = 20;
    private static final int MAX_IN_A_DIGEST = 5000;
    private static final int MAX_MESSAGES_OF_A_GROUP = 3;
    // Each attempt logs what it covers, so a dead channel is tried with few alerts, however many wait.
    private static final int FAILURES_BEFORE_PROBING = 3;
    private static final int PROBE_SIZE = 20;

    private final DeliveryStore store;
    private final Alerts alerts;

    Packer(DeliveryStore store, Alerts alerts) {
        this.store = store;
        this.alerts = alerts;
    }

    /** {@code room} is how many messages can go before the destination's rate limit is near. */
    Uni<Optional<Parcel>> pack(Claim claim, Target target, int room, Instant now) {
        int capacity = capacity(claim, target.notifier());
        return store.waiting(claim.destination(), now, capacity + LOOK_AHEAD)
                .chain(waiting -> alerts.of(leastTried(waiting, capacity), target.language()))
                .map(due -> due.isEmpty() ? Optional.empty() : Optional.of(choose(target, due, room)));
    }

    private static int capacity(Claim claim, Notifier notifier) {
        int capacity = notifier.limit().isPresent() ? MAX_IN_A_DIGEST : notifier.capacity();
        return claim.failuresInARow() < FAILURES_BEFORE_PROBING ? capacity : Math.min(capacity, PROBE_SIZE);
    }

    private static Parcel choose(Target target, List<Alert> due, int room) {
        Notifier notifier = target.notifier();
        if (notifier.limit().isEmpty()) {
            return new Parcel(target, due, false);
        }
        if (!fitApart(notifier, due, room)) {
            return new Parcel(target, due, true);
        }
        List<Alert> group = firstGroup(due);
        return new Parcel(target, group.subList(0, notifier.fit(group)), false);
    }

    /** Whether every group can have its own messages, with each alert spelled out. */
    private static boolean fitApart(Notifier notifier, List<Alert> due, int room) {
        int messages = 0;
        for (List<Alert> group : due.stream()
                .collect(groupingBy(alert -> alert.delivery().groupKey))
                .values()) {
            List<Alert> rest = group;
            for (int part = 1; !rest.isEmpty(); part++) {
                messages++;
                if (messages > room || part > MAX_MESSAGES_OF_A_GROUP) {
                    return false;
                }
                rest = rest.subList(notifier.fit(rest), rest.size());
            }
        }
        return true;
    }

    /** The oldest alert's group, less those that would overtake an alert of their check in another group. */
    private static List<Alert> firstGroup(List<Alert> due) {
        String key = due.get(0).delivery().groupKey;
        Set<String> passedOver = new HashSet<>();
        List<Alert> group = new ArrayList<>();
        for (Alert alert : due) {
            if (alert.delivery().groupKey.equals(key) && !passedOver.contains(topic(alert.delivery()))) {
                group.add(alert);
            } else {
                passedOver.add(topic(alert.delivery()));
            }
        }
        return group;
    }

    /**
     * An alert that its receiver chokes on must not hold up the rest, so those tried least go first. None overtakes an
     * earlier one of its own topic: a recovery never arrives before its failure.
     */
    private static List<DeliveryRow> leastTried(List<DeliveryRow> oldestFirst, int count) {
        Map<String, Integer> mostTriesByTopic = new HashMap<>();
        Map<Long, Integer> ranks = new HashMap<>();
        for (DeliveryRow delivery : oldestFirst) {
            ranks.put(delivery.id, mostTriesByTopic.merge(topic(delivery), delivery.attempts, Math::max));
        }
        return oldestFirst.stream()
                .sorted(comparing(delivery -> ranks.getOrDefault(delivery.id, 0)))
                .limit(count)
                .sorted(comparing(delivery -> delivery.id))
                .toList();
    }

    private static String topic(DeliveryRow delivery) {
        if (delivery.kind == DeliveryRow.Kind.NOTICE) {
            return delivery.incidentId == null ? "notice " + delivery.id : "incident " + delivery.incidentId;
        }
        return "check " + delivery.checkId;
    }
}
