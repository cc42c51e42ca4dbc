package dev.assay.engine.partition;

import dev.assay.engine.partition.ChangeSignal.Strays;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rows in no partition, and whether to count them again. Without an index a count reads all history, so one that
 * was slow stands for a day. It travels from sweep to sweep at the end of the mark.
 *
 * @param note what to append to the mark; empty if the next sweep is to count
 */
record StrayTally(Strays strays, String note) {
    private static final Duration SLOW = Duration.ofSeconds(2);
    private static final Duration LIFE = Duration.ofDays(1);
    private static final Pattern NOTE = Pattern.compile(" strays (\\d{1,12}) (\\d{1,18}) (\\d{1,18}) (\\d{1,18})$");

    /** The tally that the last sweep's mark holds, or else a new one, which {@code nanoClock} times. */
    static StrayTally of(String mark, Instant now, Supplier<Strays> count, LongSupplier nanoClock) {
        Matcher kept = NOTE.matcher(mark);
        if (kept.find() && Math.abs(now.getEpochSecond() - number(kept, 1)) < LIFE.toSeconds()) {
            return new StrayTally(new Strays(number(kept, 2), number(kept, 3), number(kept, 4)), kept.group());
        }
        long start = nanoClock.getAsLong();
        Strays strays = count.get();
        String note = " strays " + now.getEpochSecond() + " " + strays.nulls() + " " + strays.unparseable() + " "
                + strays.future();
        return new StrayTally(strays, nanoClock.getAsLong() - start < SLOW.toNanos() ? "" : note);
    }

    static String withoutNote(String mark) {
        return NOTE.matcher(mark).replaceFirst("");
    }

    private static long number(Matcher note, int group) {
        return Long.parseLong(note.group(group));
    }
}
