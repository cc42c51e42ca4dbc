package dev.assay.engine.anomaly;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people and programs write them, so long as the year comes first. */
public final class Timestamps {
    // 01/02/2026 is a different day on each side of the Atlantic.
    private static final Pattern TIME =
            Pattern.compile("(?:(?<year>\\d{4})[-/.年](?<month>\\d{1,2})[-/.月](?<day>\\d{1,2})日?"
                    + "|(?<compact>\\d{8}))"
                    + "(?:[T ]\\s*(?<hour>\\d{1,2})(?::(?<minute>\\d{2})(?::(?<second>\\d{2})(?<fraction>[.,]\\d{1,9})?)?)?"
                    + "\\s*(?<half>[AP]M)?\\s*(?<offset>Z|UTC|GMT|[+-]\\d{2}(?::?\\d{2})?)?)?");
    private static final int MAX_LENGTH = 64;

    private Timestamps() {}

    /** A day alone, such as {@code 2026-10-01}, {@code 2026/10/1} or {@code 20261001}. */
    public static Optional<LocalDate> date(String text) {
        return read(text, parts -> parts.group("hour") == null ? day(parts) : null);
    }

    /** A day or a moment. One without an offset is in {@code zone}. */
    public static Optional<ZonedDateTime> time(String text, ZoneId zone) {
        return read(text, parts -> {
            String offset = parts.group("offset");
            return day(parts).atTime(clock(parts)).atZone(offset == null ? zone : ZoneId.of(offset));
        });
    }

    private static <T> Optional<T> read(String text, Function<Matcher, @Nullable T> reader) {
        if (text.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        Matcher parts = TIME.matcher(
                Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toUpperCase(Locale.ROOT));
        try {
            return parts.matches() ? Optional.ofNullable(reader.apply(parts)) : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static LocalDate day(Matcher parts) {
        int compact = number(parts, "compact");
        return parts.group("compact") == null
                ? LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"))
                : LocalDate.of(compact / 10_000, compact / 100 % 100, compact % 100);
    }

    private static LocalTime clock(Matcher parts) {
        int hour = number(parts, "hour");
        if (parts.group("half") != null) {
            hour = hour % 12 + (parts.group("half").equals("PM") ? 12 : 0);
        }
        String fraction = parts.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction.substring(1) + "00000000").substring(0, 9));
        return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
    }

    private static int number(Matcher parts, String group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
