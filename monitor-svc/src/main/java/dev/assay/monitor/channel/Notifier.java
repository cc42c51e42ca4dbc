package dev.assay.monitor.channel;

import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Alerts;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;

/** Sends to one destination. A failure to send is an {@link Outcome}, never an exception. */
public interface Notifier {
    /** The most alerts in one message, if there is no {@link #limit}. With one, a digest may count many more. */
    default int capacity() {
        return Alerts.MAX_LISTED;
    }

    /** How many of these alerts, from the first on, one message can spell out. At least one. */
    default int fit(List<Alert> alerts) {
        return alerts.size();
    }

    /** Destinations that people read have one, and their alerts merge into digests when it is near. */
    default Optional<SendLimit> limit() {
        return Optional.empty();
    }

    /** The places under the limit that these alerts take. */
    default int cost(List<Alert> alerts) {
        return 1;
    }

    /** Sends one message. If the alerts do not all fit, it counts the rest and gives {@code listLink}. */
    Uni<Outcome> send(List<Alert> alerts, String listLink);
}
