package dev.assay.monitor.send;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.Alert;
import dev.assay.monitor.channel.Notifiers.Target;
import dev.assay.monitor.channel.SendLimit;
import java.time.Duration;
import java.util.List;

/**
 * One message that is ready to go.
 *
 * @param isDigest whether it takes all that waited, because separate messages would be too many
 */
record Parcel(Target target, List<Alert> alerts, boolean isDigest) {
    private static final int STORM_SIZE = 10;
    private static final Duration STORM_REST = Duration.ofSeconds(30);

    List<DeliveryRow> deliveries() {
        return alerts.stream().map(Alert::delivery).toList();
    }

    boolean isTest() {
        return alerts.get(0).delivery().kind == DeliveryRow.Kind.TEST;
    }

    /** The wait after it has arrived. Each group paces its own storm, but nothing else paces one across many groups. */
    Duration rest() {
        long groups = alerts.stream()
                .map(alert -> alert.delivery().groupKey)
                .distinct()
                .count();
        return isDigest && groups > 1 && alerts.size() >= STORM_SIZE
                ? STORM_REST
                : target.notifier().limit().map(SendLimit::gap).orElse(Duration.ZERO);
    }
}
