package dev.assay.engine.partition;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The days or hours of a zone's wall clock. An hour that daylight saving repeats is one partition of two hours, and
 * one that it skips is none, since a column without a zone could not tell them apart.
 */
public record Grid(Grain grain, ZoneId zone) {
    /** The length of a partition on the wall clock. */
    public enum Grain {
        DAY,
        HOUR
    }

    public Span holding(Instant time) {
        LocalDateTime wall = LocalDateTime.ofInstant(time, zone).truncatedTo(unit());
        while (!place(wall.plus(1, unit())).isAfter(time)) {
            wall = wall.plus(1, unit());
        }
        return new Span(place(wall), place(wall.plus(1, unit())));
    }

    /** The partition of a wall-clock time. Empty if the clocks skipped all of it. */
    public Optional<Span> at(LocalDateTime time) {
        LocalDateTime wall = time.truncatedTo(unit());
        Span span = new Span(place(wall), place(wall.plus(1, unit())));
        return span.start().isBefore(span.end()) ? Optional.of(span) : Optional.empty();
    }

    public Span before(Span span) {
        return holding(span.start().minusSeconds(1));
    }

    public Span following(Span span) {
        return holding(span.end());
    }

    /** The last {@code count} partitions that have ended by {@code now}, oldest first. */
    public List<Span> lastWhole(int count, Instant now) {
        return Stream.iterate(before(holding(now)), this::before)
                .limit(count)
                .sorted()
                .toList();
    }

    /** The partition's start on the wall clock, even if the clocks skipped that moment. */
    public LocalDateTime wallStart(Span span) {
        return LocalDateTime.ofInstant(span.start(), zone).truncatedTo(unit());
    }

    /** As users type it: {@code 2026-03-01} or {@code 2026-03-01T08:00}. Names sort as their times do. */
    public String name(Span span) {
        LocalDateTime wall = wallStart(span);
        return grain == Grain.DAY ? wall.toLocalDate().toString() : wall.toString();
    }

    private ChronoUnit unit() {
        return grain == Grain.DAY ? ChronoUnit.DAYS : ChronoUnit.HOURS;
    }

    // A skipped time is when the clocks jump, and a repeated one is its first time round.
    Instant place(LocalDateTime wall) {
        ZoneOffsetTransition change = zone.getRules().getTransition(wall);
        return change != null && change.isGap()
                ? change.getInstant()
                : wall.atZone(zone).toInstant();
    }
}
