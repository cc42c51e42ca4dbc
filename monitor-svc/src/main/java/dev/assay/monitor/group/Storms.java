package dev.assay.monitor.group;

import dev.assay.metadata.alerting.GroupRow;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When a group's next message leaves. After each message the group pauses a second for every alert in it. So alerts
 * that come less than once a second never wait, and at any higher rate each message is larger than the last.
 */
final class Storms {
    private static final Duration PAUSE_PER_ALERT = Duration.ofSeconds(1);
    // The pause is capped at half the storm's age, within these two.
    private static final Duration LOWEST_CAP = Duration.ofSeconds(30);
    private static final Duration HIGHEST_CAP = Duration.ofMinutes(5);
    private static final Duration CALM = Duration.ofSeconds(10);

    private Storms() {}

    /** Adds an alert to the group, and returns when its message leaves. {@code wait} is the least for a new message. */
    static Instant add(GroupRow group, Duration wait, Instant now) {
        boolean isGathering = group.size > 0 && !now.isAfter(group.sendAt);
        if (!isGathering) {
            boolean isNewStorm = group.size == 0 || !now.isBefore(group.lastAlertAt.plus(CALM));
            Instant pauseEnds = isNewStorm ? now : group.sendAt.plus(pause(group));
            group.stormBeganAt = isNewStorm ? now : group.stormBeganAt;
            group.sendAt = Collections.max(List.of(pauseEnds, now.plus(wait)));
            group.size = 0;
        }
        group.size++;
        group.lastAlertAt = now;
        return group.sendAt;
    }

    private static Duration pause(GroupRow group) {
        Duration halfAge = Duration.between(group.stormBeganAt, group.sendAt).dividedBy(2);
        return Collections.min(List.of(
                PAUSE_PER_ALERT.multipliedBy(group.size), Collections.max(List.of(LOWEST_CAP, halfAge)), HIGHEST_CAP));
    }
}
