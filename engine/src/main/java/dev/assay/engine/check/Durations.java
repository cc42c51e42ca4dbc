package dev.assay.engine.check;

import java.time.Duration;

/** Spells lengths of time as SodaCL does. */
public final class Durations {
    private Durations() {}

    /** Such as {@code 1d6h} or {@code 30m}. Parts of a second are dropped. */
    public static String text(Duration duration) {
        Duration size = duration.abs();
        String text = part(size.toDays(), 'd')
                + part(size.toHoursPart(), 'h')
                + part(size.toMinutesPart(), 'm')
                + part(size.toSecondsPart(), 's');
        return text.isEmpty() ? "0m" : (duration.isNegative() ? "-" : "") + text;
    }

    /** The same for a number of milliseconds. */
    public static String ofMillis(double millis) {
        return text(Duration.ofMillis((long) millis));
    }

    private static String part(long count, char unit) {
        return count == 0 ? "" : Long.toString(count) + unit;
    }
}
