package dev.assay.monitor.group;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.alerting.GroupRow;
import dev.assay.metadata.alerting.GroupStore;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.incident.HeldAlerts.Topic;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Gives the deliveries of one destination and group the same time, so that they leave as one message. */
@ApplicationScoped
public class Grouper {
    /** A delivery, what it is about, and for how long and until when its rule lets a group gather. */
    public record Draft(Outgoing delivery, Topic topic, Duration groupWait, Instant lastCall) {
        /** For a rule whose hours never end. */
        public Draft(Outgoing delivery, Topic topic, Duration groupWait) {
            this(delivery, topic, groupWait, Instant.MAX);
        }

        private String group() {
            return Digests.key(delivery.destination() + "\n" + delivery.groupKey());
        }
    }

    private final GroupStore groups;

    Grouper(GroupStore groups) {
        this.groups = groups;
    }

    /** In the same order. One that is already held, as by quiet hours, keeps its time. */
    public Uni<List<Outgoing>> time(List<Draft> drafts, Instant now) {
        return groups.machineChannels().chain(machines -> {
            Predicate<Draft> isGrouped = draft -> draft.delivery().heldUntil() == null
                    && !machines.contains(draft.delivery().destination());
            return groups.lock(
                            drafts.stream().filter(isGrouped).map(Draft::group).collect(toSet()), now)
                    .map(locked -> {
                        List<Outgoing> timed = new ArrayList<>();
                        for (Draft draft : drafts) {
                            timed.add(isGrouped.test(draft) ? join(draft, locked, now) : draft.delivery());
                        }
                        return timed;
                    });
        });
    }

    private static Outgoing join(Draft draft, Map<String, GroupRow> locked, Instant now) {
        Instant gathered = Storms.add(requireNonNull(locked.get(draft.group())), draft.groupWait(), now);
        Instant sendAt = Collections.min(List.of(gathered, draft.lastCall()));
        return sendAt.isAfter(now) ? draft.delivery().notBefore(sendAt) : draft.delivery();
    }
}
