package dev.assay.monitor.channel;

import dev.assay.monitor.message.Alert;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;

/** Sends to one destination. A failure to send is an {@link Outcome}, never an exception. */
public interface Notifier {
    /** The most alerts that one message may hold. */
    int capacity();

    /** How many of these alerts, from the first on, fit into one message. At least one always does. */
    default int fit(List<Alert> alerts) {
        return Math.min(alerts.size(), capacity());
    }

    default Optional<SendLimit> limit() {
        return Optional.empty();
    }

    Uni<Outcome> send(List<Alert> alerts);

    Uni<Outcome> sendTest(String idempotencyKey);
}
