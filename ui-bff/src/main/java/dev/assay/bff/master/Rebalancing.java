package dev.assay.bff.master;

import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Replaces a channel's connection now and then, so that a master that was added gets its share of the calls. */
final class Rebalancing {
    private static final Duration TIME_TO_CONNECT = Duration.ofSeconds(5);

    private final ManagedChannel channel;
    private final Duration interval;
    private final LongSupplier nanoTime;
    private long sinceNanos;
    private boolean hasMoved;

    /** An interval of zero keeps the connection. */
    Rebalancing(ManagedChannel channel, Duration interval, LongSupplier nanoTime) {
        this.channel = channel;
        this.interval = interval;
        this.nanoTime = nanoTime;
        this.sinceNanos = nanoTime.getAsLong();
    }

    /** Calls that are under way finish on the old connection. */
    synchronized void moveIfDue() {
        if (interval.compareTo(Duration.ZERO) > 0
                && age().compareTo(interval) >= 0
                && channel.getState(false) == ConnectivityState.READY) {
            channel.enterIdle();
            sinceNanos = nanoTime.getAsLong();
            hasMoved = true;
        }
    }

    /** Whether the channel is connected, or only between two connections. */
    synchronized boolean isConnected() {
        return switch (channel.getState(true)) {
            case READY -> true;
            case IDLE, CONNECTING -> hasMoved && age().compareTo(TIME_TO_CONNECT) < 0;
            case TRANSIENT_FAILURE, SHUTDOWN -> false;
        };
    }

    private Duration age() {
        return Duration.ofNanos(nanoTime.getAsLong() - sinceNanos);
    }
}
