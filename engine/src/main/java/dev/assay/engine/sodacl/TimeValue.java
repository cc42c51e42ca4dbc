package dev.assay.engine.sodacl;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A time, and the format in which a variable spells it. */
record TimeValue(ZonedDateTime time, String format) {
    static final String DATE = "yyyy-MM-dd";
    // MySQL, MariaDB and PostgreSQL all read this in a literal, which is not so with a 'Z' or an offset.
    private static final String TIMESTAMP = "yyyy-MM-dd HH:mm:ss";

    private static final Pattern WRITTEN = Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)"
            + "(?:[Tt ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)? ?([Zz]|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern FIELD = Pattern.compile("yyyy|YYYY|yy|MM|dd|DD|HH|mm|ss|[-/_.:T 0-9]");

    static TimeValue timestamp(Instant instant, ZoneId zone) {
        return new TimeValue(instant.atZone(zone), TIMESTAMP);
    }

    /** Reads ISO 8601 and its near spellings. A time without an offset is in {@code zone}. */
    static Optional<TimeValue> parse(String text, ZoneId zone) {
        Matcher written = WRITTEN.matcher(text.strip().replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3"));
        if (!written.matches()) {
            return Optional.empty();
        }
        try {
            String fraction = Objects.requireNonNullElse(written.group(7), "") + "000000000";
            LocalDateTime local = LocalDateTime.of(
                    field(written, 1),
                    field(written, 2),
                    field(written, 3),
                    field(written, 4),
                    field(written, 5),
                    field(written, 6),
                    Integer.parseInt(fraction.substring(0, 9)));
            String offset = written.group(8);
            ZoneId actual = offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT));
            String date = text.strip().matches("\\d{8}") ? "yyyyMMdd" : DATE;
            return Optional.of(new TimeValue(local.atZone(actual), written.group(4) == null ? date : TIMESTAMP));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Days and longer units follow the calendar, so a day before midnight is midnight across daylight saving too. */
    TimeValue shift(int count, String unit) {
        ChronoUnit step = switch (unit) {
            case "mo" -> ChronoUnit.MONTHS;
            case "w" -> ChronoUnit.WEEKS;
            case "d" -> ChronoUnit.DAYS;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.MINUTES;
        };
        return new TimeValue(time.plus(count, step), format);
    }

    String text() {
        return text(format).orElseThrow();
    }

    /** Empty if the format holds anything but the known fields and separators. So no quote can reach SQL this way. */
    Optional<String> text(String otherFormat) {
        StringBuilder text = new StringBuilder();
        Matcher field = FIELD.matcher(otherFormat);
        for (int at = 0; at < otherFormat.length(); at = field.end()) {
            if (!field.region(at, otherFormat.length()).lookingAt()) {
                return Optional.empty();
            }
            text.append(
                    switch (field.group()) {
                        case "yyyy", "YYYY" -> Integer.toString(time.getYear());
                        case "yy" -> twoDigits(time.getYear() % 100);
                        case "MM" -> twoDigits(time.getMonthValue());
                        case "dd", "DD" -> twoDigits(time.getDayOfMonth());
                        case "HH" -> twoDigits(time.getHour());
                        case "mm" -> twoDigits(time.getMinute());
                        case "ss" -> twoDigits(time.getSecond());
                        default -> field.group();
                    });
        }
        return Optional.of(text.toString());
    }

    private static int field(Matcher written, int group) {
        return written.group(group) == null ? 0 : Integer.parseInt(written.group(group));
    }

    private static String twoDigits(int value) {
        return (value < 10 ? "0" : "") + value;
    }
}
