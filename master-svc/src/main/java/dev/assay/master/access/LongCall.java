package dev.assay.master.access;

import java.time.Duration;

/** A call that stays open, as {@link LongCalls} admitted it. */
public record LongCall(LongCalls.Kind kind, long userId, long tokenId, Peer peer, long startNanos) {
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
