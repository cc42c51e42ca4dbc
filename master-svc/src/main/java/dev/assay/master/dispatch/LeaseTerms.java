package dev.assay.master.dispatch;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** How long a lease lasts, and how often and how soon a job is tried again. */
@Singleton
class LeaseTerms {
    static final int MAX_TRIES = 4;

    // Two heartbeats can be lost without losing the lease, and a cancel is heard within seconds.
    private static final int HEARTBEATS_PER_LEASE = 3;
    private static final Duration MAX_HEARTBEAT_INTERVAL = Duration.ofSeconds(5);

    private final Duration duration;
    private final Duration firstRetryDelay;

    LeaseTerms(
            @ConfigProperty(name = "assay.lease-duration") Duration duration,
            @ConfigProperty(name = "assay.retry-delay") Duration firstRetryDelay) {
        this.duration = duration;
        this.firstRetryDelay = firstRetryDelay;
    }

    Duration duration() {
        return duration;
    }

    Duration heartbeatInterval() {
        return Collections.min(List.of(duration.dividedBy(HEARTBEATS_PER_LEASE), MAX_HEARTBEAT_INTERVAL));
    }

    Duration backOffAfter(int failedTries) {
        return firstRetryDelay.multipliedBy(1L << (failedTries - 1));
    }
}
