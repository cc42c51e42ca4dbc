package dev.assay.monitor.group;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.incident.HeldAlerts;
import dev.assay.metadata.incident.HeldAlerts.Held;
import dev.assay.metadata.incident.HeldAlerts.Topic;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Keeps each topic's alerts in order when rules hold them for different times. An alert takes the earlier ones along,
 * since a warning that came after its recovery would stand as the last word.
 */
@ApplicationScoped
public class Sequencer {
    private static final BinaryOperator<Instant> EARLIER = BinaryOperator.minBy(Comparator.<Instant>naturalOrder());

    private final HeldAlerts held;

    Sequencer(HeldAlerts held) {
        this.held = held;
    }

    /**
     * Returns {@code timed} with their final times, and moves the stored deliveries that they would overtake.
     *
     * @param timed what {@link Grouper} made of {@code drafts}
     * @param releases the times by which these topics must be told, even without a new delivery
     */
    public Uni<List<Outgoing>> order(
            List<Grouper.Draft> drafts, List<Outgoing> timed, Map<Topic, Instant> releases, Instant now) {
        Map<Topic, Instant> deadlines = new HashMap<>(releases);
        List<Outgoing> ordered = new ArrayList<>(timed);
        for (int index = timed.size() - 1; index >= 0; index--) {
            Instant own = requireNonNullElse(timed.get(index).heldUntil(), now);
            Instant deadline = requireNonNull(deadlines.merge(drafts.get(index).topic(), own, EARLIER));
            if (deadline.isBefore(own)) {
                ordered.set(index, timed.get(index).notBefore(deadline));
            }
        }
        return held.of(deadlines.keySet(), now)
                .chain(stored -> bringForward(stored, deadlines))
                .replaceWith(ordered);
    }

    private Uni<Void> bringForward(List<Held> stored, Map<Topic, Instant> deadlines) {
        Map<Instant, List<Long>> late = new TreeMap<>();
        for (Held delivery : stored) {
            Instant deadline = deadlines.getOrDefault(delivery.topic(), delivery.until());
            if (deadline.isBefore(delivery.until())) {
                late.computeIfAbsent(deadline, time -> new ArrayList<>()).add(delivery.deliveryId());
            }
        }
        return Steps.forEach(late.entrySet(), moved -> held.bringForward(moved.getValue(), moved.getKey()));
    }
}
