package dev.assay.cli;

import dev.assay.engine.yaml.Hints;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as users write them, such as {@code 90s} or {@code 1d6h}. */
public final class TypedDurations {
    private static final Pattern FORM =
            Pattern.compile("(?:(\\d{1,6})d)?(?:(\\d{1,6})h)?(?:(\\d{1,7})m)?(?:(\\d{1,9})s)?");
    private static final long[] UNIT_SECONDS = {86_400, 3_600, 60, 1};

    private TypedDurations() {}

    public static Optional<Duration> parse(String typed) {
        String text = typed.replace(" ", "").toLowerCase(Locale.ROOT);
        Matcher parts = FORM.matcher(text);
        if (text.isEmpty() || !parts.matches()) {
            return Optional.empty();
        }
        long seconds = 0;
        for (int unit = 0; unit < UNIT_SECONDS.length; unit++) {
            String count = parts.group(unit + 1);
            seconds += count == null ? 0 : Long.parseLong(count) * UNIT_SECONDS[unit];
        }
        return Optional.of(Duration.ofSeconds(seconds));
    }

    /** Why {@code typed} is none, worded to follow the name of its key or option. */
    public static String complaint(String typed) {
        return "must be a length of time with its unit, such as 90s, 10m or 1d6h, not " + Hints.quote(typed);
    }
}
