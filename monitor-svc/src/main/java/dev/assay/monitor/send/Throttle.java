package dev.assay.monitor.send;

import dev.assay.metadata.delivery.SendWindowStore;
import dev.assay.monitor.channel.Notifier;
import dev.assay.monitor.channel.SendLimit;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Optional;

/** The stage that holds a destination's rate limit across all monitors. */
@ApplicationScoped
class Throttle {
    private final SendWindowStore windows;

    Throttle(SendWindowStore windows) {
        this.windows = windows;
    }

    /** Takes a place in the window and returns nothing, or returns the time to wait for. Failed attempts count too. */
    Uni<Optional<Instant>> admit(Notifier notifier, Instant now) {
        return notifier.limit()
                .map(limit -> admit(limit, now))
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()));
    }

    private Uni<Optional<Instant>> admit(SendLimit limit, Instant now) {
        return windows.lock(limit.key()).chain(sent -> {
            Instant opensAt = limit.opensAt(sent, now);
            return opensAt.isAfter(now)
                    ? Uni.createFrom().item(Optional.of(opensAt))
                    : windows.save(limit.key(), limit.add(sent, now)).replaceWith(Optional.<Instant>empty());
        });
    }
}
