package dev.assay.engine.partition;

import java.time.Instant;

/** The time of one partition, from its start up to but not including its end. */
public record Span(Instant start, Instant end) implements Comparable<Span> {
    @Override
    public int compareTo(Span other) {
        return start.equals(other.start) ? end.compareTo(other.end) : start.compareTo(other.start);
    }
}
