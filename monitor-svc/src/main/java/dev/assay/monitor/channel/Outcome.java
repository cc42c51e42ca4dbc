package dev.assay.monitor.channel;

import java.time.Duration;
import java.util.List;

/**
 * What became of one attempt.
 *
 * @param problem for the log and the channel's page, so free of secrets; empty if all went well
 * @param pause the least time before the next attempt, if the receiver asked for one
 * @param deferred the addresses that are still owed a mail which the others got
 */
public record Outcome(Status status, String problem, Duration pause, List<String> deferred) {
    /** Whether the message arrived and, if not, whether another attempt could help. */
    public enum Status {
        SENT,
        RETRY,
        /** As {@link #RETRY}, but the message may have arrived. */
        UNKNOWN,
        REFUSED
    }

    static final Outcome SENT = of(Status.SENT, "");

    static Outcome of(Status status, String problem) {
        return new Outcome(status, problem, Duration.ZERO, List.of());
    }

    static Outcome retry(String problem) {
        return of(Status.RETRY, problem);
    }

    static Outcome unknown(String problem) {
        return of(Status.UNKNOWN, problem);
    }

    static Outcome refused(String problem) {
        return of(Status.REFUSED, problem);
    }

    Outcome after(Duration wait) {
        return new Outcome(status, problem, wait, deferred);
    }
}
