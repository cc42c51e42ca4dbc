package dev.assay.monitor.send;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.SendWindowStore;
import dev.assay.monitor.channel.Notifier;
import dev.assay.monitor.channel.SendLimit;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The stage that holds a destination's rate limit across all monitors. */
@ApplicationScoped
class Throttle {
    /** A destination's latest sends, which no other monitor can add to until this transaction ends. */
    record Window(Optional<SendLimit> limit, List<Instant> sent, Instant now) {
        int room() {
            return limit.map(known -> known.room(sent, now)).orElse(Integer.MAX_VALUE);
        }

        Instant opensAt(int cost) {
            return limit.map(known -> known.opensAt(sent, now, cost)).orElse(now);
        }
    }

    private final SendWindowStore windows;

    Throttle(SendWindowStore windows) {
        this.windows = windows;
    }

    Uni<Window> lock(Notifier notifier, Instant now) {
        Optional<SendLimit> limit = notifier.limit();
        return limit.map(known -> windows.lock(known.key()))
                .orElseGet(() -> Uni.createFrom().item(List.of()))
                .map(sent -> new Window(limit, sent, now));
    }

    /** Takes places in the window. Failed attempts count too. */
    Uni<Void> take(Window window, int cost) {
        return window.limit()
                .map(limit -> windows.save(limit.key(), limit.add(window.sent(), window.now(), cost)))
                .orElseGet(Steps::done);
    }
}
