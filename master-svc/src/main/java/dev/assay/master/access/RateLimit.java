package dev.assay.master.access;

import dev.assay.master.rpc.Refusal;
import dev.assay.v1.Problem;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Limits each user's calls to this master, with room for a burst of ten seconds' worth. */
@Singleton
class RateLimit {
    private static final int BURST_SECONDS = 10;

    private final int callsPerSecond;
    // The time at which a user's allowance is whole again. There is an entry for each user at most.
    private final Map<Long, Instant> refilledAt = new HashMap<>();

    RateLimit(@ConfigProperty(name = "assay.rate-limit") int callsPerSecond) {
        if (callsPerSecond < 0) {
            throw new IllegalArgumentException(
                    "ASSAY_RATE_LIMIT must be a number of calls a second, or 0 for no limit");
        }
        this.callsPerSecond = callsPerSecond;
    }

    void take(long userId, Instant now) {
        if (!tryTake(userId, now)) {
            throw refusal("a user may make " + callsPerSecond + " calls a second");
        }
    }

    synchronized boolean tryTake(long userId, Instant now) {
        if (callsPerSecond == 0) {
            return true;
        }
        Instant horizon = now.plusSeconds(BURST_SECONDS);
        Instant owed = refilledAt.getOrDefault(userId, now);
        // Past the horizon only if the clock was set back, which must not lock anyone out.
        Instant from = owed.isBefore(now) || owed.isAfter(horizon.plusSeconds(1)) ? now : owed;
        Instant refilled = from.plus(Duration.ofSeconds(1).dividedBy(callsPerSecond));
        if (refilled.isAfter(horizon)) {
            return false;
        }
        refilledAt.put(userId, refilled);
        return true;
    }

    static RuntimeException refusal(String cause) {
        return Refusal.of("", Problem.Reason.RATE_LIMITED, cause + "; try again in a moment", "seconds", 1);
    }
}
