package dev.assay.monitor.message;

import dev.assay.v1.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Values and thresholds, as a person would say them. */
final class Quantities {
    // Enough to tell a value from its threshold, and too few for the noise of binary fractions.
    private static final MathContext SHOWN_DIGITS = new MathContext(15);
    private static final int MAX_PLAIN_SCALE = 20;
    private static final Pattern DURATION_PART = Pattern.compile("(\\d{1,18})([dhms])(?![a-z])(?=(\\d)?)");
    private static final Map<String, String> TIME_UNITS = Map.of("d", "day", "h", "hour", "m", "minute", "s", "second");

    private Quantities() {}

    static String value(double value, Unit unit) {
        return switch (unit) {
            case UNIT_PERCENT -> number(value) + "%";
            case UNIT_MILLISECONDS -> duration(Duration.ofMillis(Math.round(value)));
            case UNIT_UNSPECIFIED, UNRECOGNIZED -> number(value);
        };
    }

    /** SodaCL's bare condition says when a check passes, and its zones say when it does not. */
    static String threshold(String threshold, Unit unit) {
        String text = unit != Unit.UNIT_MILLISECONDS
                ? threshold
                : DURATION_PART
                        .matcher(threshold)
                        .replaceAll(
                                part -> count(Long.parseLong(part.group(1)), TIME_UNITS.getOrDefault(part.group(2), ""))
                                        + (part.group(3) == null ? "" : " "));
        return text.isEmpty() || text.contains("when ") ? text : "expected " + text;
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String number(double value) {
        BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
        BigDecimal shown =
                exact.scale() <= 0 ? exact : exact.round(SHOWN_DIGITS).stripTrailingZeros();
        return Math.abs(shown.scale()) > MAX_PLAIN_SCALE ? shown.toString() : shown.toPlainString();
    }

    private static String duration(Duration duration) {
        Duration size = duration.abs();
        List<String> parts = new ArrayList<>();
        addUnlessZero(parts, size.toDays(), "day");
        addUnlessZero(parts, size.toHoursPart(), "hour");
        addUnlessZero(parts, size.toMinutesPart(), "minute");
        addUnlessZero(parts, size.toHours() == 0 ? size.toSecondsPart() : 0, "second");
        return parts.isEmpty() ? "0 seconds" : (duration.isNegative() ? "-" : "") + String.join(" ", parts);
    }

    private static void addUnlessZero(List<String> parts, long count, String noun) {
        if (count > 0) {
            parts.add(count(count, noun));
        }
    }
}
