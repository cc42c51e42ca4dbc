package dev.assay.monitor.send;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.monitor.channel.Notifier;
import dev.assay.monitor.channel.Outcome;
import dev.assay.monitor.message.Alert;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** One message that is ready to go: its deliveries, and an alert for each unless it is a test. */
record Parcel(Notifier notifier, List<DeliveryRow> deliveries, List<Alert> alerts) {
    boolean isTest() {
        return deliveries.get(0).kind == DeliveryRow.Kind.TEST;
    }

    Uni<Outcome> send() {
        return isTest() ? notifier.sendTest(deliveries.get(0).idempotencyKey) : notifier.send(alerts);
    }
}
