package dev.assay.metadata.alerting;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;

/** Times on a wall clock. */
public final class TimesOfDay {
    private TimesOfDay() {}

    /** When the clock next shows {@code time}. A time that daylight saving skips comes that much later. */
    public static Instant next(LocalTime time, ZoneId zone, Instant after) {
        LocalDate today = LocalDate.ofInstant(after, zone);
        Instant first = today.atTime(time).atZone(zone).toInstant();
        return first.isAfter(after)
                ? first
                : today.plusDays(1).atTime(time).atZone(zone).toInstant();
    }
}
