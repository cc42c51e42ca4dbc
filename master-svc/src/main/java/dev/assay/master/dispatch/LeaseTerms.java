package dev.assay.master.dispatch;

import dev.assay.metadata.queue.JobQueue;
import dev.assay.v1.LeaseKey;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** How long a lease lasts, and how often and how soon a job is tried again. */
@Startup
@Singleton
class LeaseTerms {
    static final int MAX_TRIES = 4;

    // Two heartbeats can be lost without losing the lease, and a cancel is heard within seconds.
    private static final int HEARTBEATS_PER_LEASE = 3;
    private static final Duration MAX_HEARTBEAT_INTERVAL = Duration.ofSeconds(5);

    // Lets the fault test prove that it can fail.
    private static final String NO_FENCING = "accept-stale-reports";

    private final boolean isFencing;
    private final Duration duration;
    private final Duration firstRetryDelay;

    LeaseTerms(
            @ConfigProperty(name = "assay.lease-duration") Duration duration,
            @ConfigProperty(name = "assay.retry-delay") Duration firstRetryDelay,
            @ConfigProperty(name = "assay.unsafe-no-fencing") Optional<String> noFencing) {
        this.isFencing = !noFencing.equals(Optional.of(NO_FENCING));
        if (!isFencing) {
            Log.error(
                    "ASSAY_UNSAFE_NO_FENCING is set: reports of expired leases are accepted. This is for tests alone");
        }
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

    /** Fencing: whether {@code key} still gives the right to a job, which is null if it has ended. */
    boolean honours(JobQueue.@Nullable Progress job, LeaseKey key) {
        return job != null && (job.isHeldWith(key) || !isFencing);
    }
}
