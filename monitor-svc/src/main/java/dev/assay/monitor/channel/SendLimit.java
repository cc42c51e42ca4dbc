package dev.assay.monitor.channel;

import dev.assay.metadata.database.Digests;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * At most {@code messages} in any {@code window}, among all that share the key. Half of them may go at once. The rest
 * are spaced out, so that in a long burst alerts gather and merge for a few seconds, and never stall for a whole window.
 *
 * @param gap the least time between two messages
 */
public record SendLimit(String key, int messages, Duration window, Duration gap) {
    /** The key is a digest, since what tells receivers apart is often their secret. */
    static SendLimit of(String receiver, int messages, Duration window) {
        return new SendLimit(Digests.key(receiver), messages, window, Duration.ZERO);
    }

    SendLimit withGap(Duration least) {
        return new SendLimit(key, messages, window, least);
    }

    /** How many more messages can go before the limit counts as near, which is at a quarter of it. */
    public int room(List<Instant> sentNewestFirst, Instant now) {
        return Math.max(0, messages / 4 - inWindow(sentNewestFirst, now).size());
    }

    /** The earliest time, from {@code now} on, for {@code count} more messages. */
    public Instant opensAt(List<Instant> sentNewestFirst, Instant now, int count) {
        List<Instant> inWindow = inWindow(sentNewestFirst, now);
        int burst = messages / 2;
        Instant afterGap = inWindow.isEmpty() ? now : inWindow.get(0).plus(gap);
        Instant spaced = inWindow.size() < burst ? now : inWindow.get(0).plus(window.dividedBy(messages - burst));
        Instant slotFree = inWindow.size() + count <= messages
                ? now
                : inWindow.get(messages - count).plus(window);
        return Stream.of(afterGap, spaced, slotFree).reduce(now, (one, other) -> one.isAfter(other) ? one : other);
    }

    /** The sends that are worth remembering after {@code count} more. */
    public List<Instant> add(List<Instant> sentNewestFirst, Instant now, int count) {
        return Stream.concat(Collections.nCopies(count, now).stream(), sentNewestFirst.stream())
                .limit(messages)
                .toList();
    }

    private List<Instant> inWindow(List<Instant> sentNewestFirst, Instant now) {
        return sentNewestFirst.stream()
                .filter(sent -> sent.plus(window).isAfter(now))
                .toList();
    }
}
