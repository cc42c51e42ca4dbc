package dev.assay.metadata.message;

import dev.assay.v1.Channel.Language;
import dev.assay.v1.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values and thresholds, as a person would say them. */
public final class Quantities {
    // Enough to tell a value from its threshold, and too few for the noise of binary fractions.
    private static final MathContext SHOWN_DIGITS = new MathContext(15);
    private static final int MAX_PLAIN_SCALE = 20;
    private static final Pattern DURATION_PART = Pattern.compile("(\\d{1,18})([dhms])(?![a-z])(?=(\\d)?)");
    private static final Pattern CONDITION = Pattern.compile("[<>=!]|(?:not )?between ");
    private static final Map<String, Phrase> TIME_UNITS =
            Map.of("d", Phrase.DAY, "h", Phrase.HOUR, "m", Phrase.MINUTE, "s", Phrase.SECOND);
    private static final int RANGE_DIGITS = 4;

    private Quantities() {}

    public static String value(double value, Unit unit, Language language) {
        return switch (unit) {
            case UNIT_PERCENT -> number(value) + "%";
            case UNIT_MILLISECONDS -> duration(Duration.ofMillis(Math.round(value)), language);
            case UNIT_UNSPECIFIED, UNRECOGNIZED -> number(value);
        };
    }

    /** SodaCL's bare condition says when a check passes, and its zones say when it does not. */
    static String threshold(String threshold, Unit unit, Language language) {
        String text = unit != Unit.UNIT_MILLISECONDS
                ? threshold
                : DURATION_PART
                        .matcher(threshold)
                        .replaceAll(part -> count(
                                        Long.parseLong(part.group(1)),
                                        TIME_UNITS.getOrDefault(part.group(2), Phrase.SECOND),
                                        language)
                                + (part.group(3) == null ? "" : " "));
        return CONDITION.matcher(text).lookingAt() ? Phrase.EXPECTED.in(language, text) : text;
    }

    /** A range that may be open at either end, or empty if it is at both. */
    static String range(@Nullable Double lower, @Nullable Double upper, Unit unit, Language language) {
        if (lower == null) {
            return upper == null ? "" : Phrase.AT_MOST.in(language, value(rounded(upper, upper), unit, language));
        }
        if (upper == null) {
            return Phrase.AT_LEAST.in(language, value(rounded(lower, lower), unit, language));
        }
        double width = upper > lower ? upper - lower : upper;
        return Phrase.BETWEEN.in(
                language, value(rounded(lower, width), unit, language), value(rounded(upper, width), unit, language));
    }

    // An estimate's last digits say nothing, so it keeps those that matter at the given size.
    private static double rounded(double estimate, double size) {
        int wholeDigits = size == 0 ? 0 : (int) Math.floor(Math.log10(Math.abs(size))) + 1;
        return BigDecimal.valueOf(estimate)
                .setScale(Math.max(0, RANGE_DIGITS - wholeDigits), RoundingMode.HALF_UP)
                .doubleValue();
    }

    private static String count(long count, Phrase noun, Language language) {
        return count + " " + noun.in(language) + (count == 1 || language == Language.ZH ? "" : "s");
    }

    private static String number(double value) {
        BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
        BigDecimal shown =
                exact.scale() <= 0 ? exact : exact.round(SHOWN_DIGITS).stripTrailingZeros();
        return Math.abs(shown.scale()) > MAX_PLAIN_SCALE ? shown.toString() : shown.toPlainString();
    }

    private static String duration(Duration duration, Language language) {
        Duration size = duration.abs();
        List<String> parts = new ArrayList<>();
        addUnlessZero(parts, size.toDays(), Phrase.DAY, language);
        addUnlessZero(parts, size.toHoursPart(), Phrase.HOUR, language);
        addUnlessZero(parts, size.toMinutesPart(), Phrase.MINUTE, language);
        addUnlessZero(parts, size.toHours() == 0 ? size.toSecondsPart() : 0, Phrase.SECOND, language);
        return parts.isEmpty()
                ? count(0, Phrase.SECOND, language)
                : (duration.isNegative() ? "-" : "") + String.join(" ", parts);
    }

    private static void addUnlessZero(List<String> parts, long count, Phrase noun, Language language) {
        if (count > 0) {
            parts.add(count(count, noun, language));
        }
    }
}
