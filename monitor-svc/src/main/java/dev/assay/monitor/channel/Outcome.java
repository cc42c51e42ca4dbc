package dev.assay.monitor.channel;

import java.time.Duration;

/**
 * What became of one attempt.
 *
 * @param problem for the log and the channel's page, so free of secrets; empty if all went well
 * @param pause the least time before the next attempt, if the receiver asked for one
 */
public record Outcome(Status status, String problem, Duration pause) {
    /** Whether the message arrived and, if not, whether another attempt could help. */
    public enum Status {
        SENT,
        RETRY,
        REFUSED
    }

    static final Outcome SENT = new Outcome(Status.SENT, "", Duration.ZERO);

    static Outcome retry(String problem) {
        return new Outcome(Status.RETRY, problem, Duration.ZERO);
    }

    static Outcome refused(String problem) {
        return new Outcome(Status.REFUSED, problem, Duration.ZERO);
    }
}
