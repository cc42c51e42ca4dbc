package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.engine.partition.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column's times as SQL for seconds since 1970. The zone's rules are written into the SQL, since a MySQL server seldom
 * has them.
 *
 * @param seconds by the zone's wall clock if {@code local}, and else in UTC
 * @param span the seconds that one value covers: a day for a date, and none for a timestamp
 */
record TimeColumn(String seconds, boolean local, long span, ZoneId zone, Instant now) {
    static final long HOUR = 3600;
    static final long DAY = 24 * HOUR;

    // An older time takes the offset of this long ago, which keeps the SQL short.
    private static final Duration KNOWN_OFFSETS = Duration.ofDays(5 * 366);

    static TimeColumn of(Identifier name, BoundTable table, @Nullable PartitionScope scope) {
        ZoneId zone = Objects.requireNonNullElse(table.target().options().zone(), ZoneOffset.UTC);
        Instant now = table.target().startTime();
        Column column = table.column(name);
        ColumnKind kind = column.kind();
        if (kind.isTemporal()) {
            String seconds = "(" + table.dialect().epochSeconds(table.sql(column), kind) + ")";
            if (kind == ColumnKind.TIMESTAMP
                    && scope != null
                    && !scope.layout().columnZone().equals(zone)) {
                String utc = new TimeColumn(seconds, true, 0, scope.layout().columnZone(), now).start();
                return new TimeColumn(utc, false, 0, zone, now);
            }
            return new TimeColumn(seconds, kind != ColumnKind.INSTANT, kind == ColumnKind.DATE ? DAY : 0, zone, now);
        }
        if (scope != null && scope.layout().column().equals(column.name())) {
            Span partition = scope.partition();
            long length = Duration.between(partition.start(), partition.end()).toSeconds();
            return new TimeColumn(
                    table.dialect().asDouble(Long.toString(partition.start().getEpochSecond())),
                    false,
                    length,
                    zone,
                    now);
        }
        throw BrokenCheck.because("Lateness needs dates or timestamps, but the column %s is of type %s"
                .formatted(column.name(), column.type()));
    }

    String isPresent() {
        return seconds + " IS NOT NULL";
    }

    String isPast() {
        // To the end of this second, so that a row that has only just come is not in the future.
        return seconds + " < " + ((local ? wallClock(now, zone) : now.getEpochSecond()) + 1);
    }

    /** In UTC. */
    String start() {
        return inUtc(seconds);
    }

    /** In UTC. */
    String end() {
        return inUtc(span == 0 ? seconds : "(" + seconds + " + " + span + ")");
    }

    /** The number of the hour, or of the zone's day, that holds a value. */
    String bucket(boolean hourly, Dialect dialect) {
        String shifted = local ? seconds : seconds + " + " + (hourly ? Long.toString(oddMinutes()) : offset(seconds));
        return "FLOOR(" + dialect.asDouble(shifted) + " / " + (hourly ? HOUR : DAY) + ")";
    }

    Instant bucketStart(long bucket, boolean hourly) {
        return hourly && !local
                ? Instant.ofEpochSecond(bucket * HOUR - oddMinutes())
                : fromWallClock(Instant.ofEpochSecond(bucket * (hourly ? HOUR : DAY)));
    }

    /** The time for a value of {@link #seconds}. */
    Instant instant(BigDecimal value) {
        Instant read = Instant.ofEpochMilli(value.movePointRight(3).longValue());
        return local ? fromWallClock(read) : read;
    }

    private Instant fromWallClock(Instant read) {
        return LocalDateTime.ofInstant(read, ZoneOffset.UTC).atZone(zone).toInstant();
    }

    // Hours start at half past in some zones.
    private long oddMinutes() {
        return Math.floorMod(zone.getRules().getOffset(now).getTotalSeconds(), HOUR);
    }

    private String inUtc(String value) {
        String offset = local ? offset(value) : "0";
        return offset.equals("0") ? value : "(" + value + " - " + offset + ")";
    }

    private String offset(String value) {
        ZoneRules rules = zone.getRules();
        Instant oldest = now.minus(KNOWN_OFFSETS);
        StringBuilder cases = new StringBuilder();
        ZoneOffsetTransition change = rules.previousTransition(now.plusSeconds(DAY));
        while (change != null && change.getInstant().isAfter(oldest)) {
            // A wall-clock time that is skipped or repeated takes the earlier offset, as in java.time.
            long from = change.toEpochSecond()
                    + (local
                            ? Math.max(
                                    change.getOffsetBefore().getTotalSeconds(),
                                    change.getOffsetAfter().getTotalSeconds())
                            : 0);
            cases.append(" WHEN " + value + " >= " + from + " THEN "
                    + change.getOffsetAfter().getTotalSeconds());
            change = rules.previousTransition(change.getInstant());
        }
        String before = Integer.toString(rules.getOffset(oldest).getTotalSeconds());
        return cases.isEmpty() ? before : "CASE" + cases + " ELSE " + before + " END";
    }

    private static long wallClock(Instant time, ZoneId zone) {
        return LocalDateTime.ofInstant(time, zone).toEpochSecond(ZoneOffset.UTC);
    }
}
