package dev.assay.master.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.v1.Problem;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * A preset or a crontab line, in a time zone. The line is worked out on the wall clock, and each time found is then
 * placed in the zone, so a local time that daylight saving skips or repeats fires once.
 */
public final class Schedule {
    public static final String DEFAULT_TEXT = "@daily";
    public static final String DEFAULT_ZONE = "UTC";

    private static final int MAX_LENGTH = 255;
    private static final int FIELDS = 5;
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final Map<String, String> PRESETS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@quarterly", "0 0 1 1,4,7,10 *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    private final ExecutionTime wallClock;
    private final ZoneId zone;

    private Schedule(ExecutionTime wallClock, ZoneId zone) {
        this.wallClock = wallClock;
        this.zone = zone;
    }

    /** For text that {@link #checkedText} and {@link #checkedZone} have passed. */
    public static Schedule of(String text, String zone) {
        return new Schedule(parse(text), ZoneId.of(zone));
    }

    public static Schedule of(DatasetRow dataset) {
        return of(dataset.scheduleInterval, dataset.timeZone);
    }

    /** The {@code schedule_interval} to store for what a user typed. */
    public static String checkedText(String typed, Problems problems) {
        String text = typed.isBlank() ? DEFAULT_TEXT : typed.strip().replaceAll("[\\s\\p{Z}]+", " ");
        if (problems.maxLength("schedule_interval", text, MAX_LENGTH)) {
            try {
                parse(text);
            } catch (IllegalArgumentException e) {
                problems.add(
                        "schedule_interval",
                        Problem.Reason.INVALID_SCHEDULE,
                        "'" + text + "' is not a schedule: " + e.getMessage());
            }
        }
        return text;
    }

    /** The {@code time_zone} to store for what a user typed, in any letter case. */
    public static String checkedZone(String typed, Problems problems) {
        String name = typed.isBlank() ? DEFAULT_ZONE : typed.strip();
        Optional<String> known = ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst();
        if (known.isEmpty()) {
            problems.add(
                    "time_zone",
                    Problem.Reason.INVALID_TIME_ZONE,
                    "'" + name + "' is not a time zone: use an IANA name such as Asia/Shanghai");
        }
        return known.orElse(name);
    }

    public ZoneId zone() {
        return zone;
    }

    /** The first firing after {@code time}. */
    public Instant after(Instant time) {
        ZonedDateTime firing = LocalDateTime.ofInstant(time, zone)
                .truncatedTo(ChronoUnit.MINUTES)
                .atZone(ZoneOffset.UTC);
        do {
            firing = wallClock.nextExecution(firing).orElseThrow();
        } while (!place(firing).isAfter(time));
        return place(firing);
    }

    /** The interval that holds {@code time}: from the last firing at or before it, to the next. */
    public Interval holding(Instant time) {
        Instant end = after(time);
        ZonedDateTime firing = LocalDateTime.ofInstant(end, zone).atZone(ZoneOffset.UTC);
        do {
            firing = wallClock.lastExecution(firing).orElseThrow();
        } while (!place(firing).isBefore(end));
        return new Interval(place(firing), end);
    }

    public Interval before(Interval interval) {
        return holding(interval.start().minusSeconds(1));
    }

    public Interval following(Interval interval) {
        return new Interval(interval.end(), after(interval.end()));
    }

    // A skipped time fires as the clocks jump, and a repeated one the first time round.
    private Instant place(ZonedDateTime onWallClock) {
        LocalDateTime local = onWallClock.toLocalDateTime();
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }

    private static ExecutionTime parse(String text) {
        String line = text.startsWith("@") ? PRESETS.get(text.toLowerCase(Locale.ROOT)) : text;
        if (line == null) {
            throw new IllegalArgumentException("the presets are " + String.join(", ", new TreeSet<>(PRESETS.keySet())));
        }
        int fields = line.split(" ").length;
        if (fields != FIELDS) {
            throw new IllegalArgumentException(
                    "a crontab line has five fields (minute, hour, day, month, weekday), not " + fields);
        }
        ExecutionTime times = ExecutionTime.forCron(PARSER.parse(line).validate());
        if (times.nextExecution(Instant.EPOCH.atZone(ZoneOffset.UTC)).isEmpty()) {
            throw new IllegalArgumentException("no date ever matches it");
        }
        return times;
    }
}
