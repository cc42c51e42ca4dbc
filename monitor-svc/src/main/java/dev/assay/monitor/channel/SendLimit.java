package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * At most {@code messages} in any {@code window}, among all that share the key. Half of them may go at once. The rest
 * are spaced out, so that in a long burst alerts gather and merge for a few seconds, and never stall for a whole window.
 */
public record SendLimit(String key, int messages, Duration window) {
    /** The key is a digest, since what tells receivers apart is often their secret. */
    static SendLimit of(String receiver, int messages, Duration window) {
        return new SendLimit(UUID.nameUUIDFromBytes(receiver.getBytes(UTF_8)).toString(), messages, window);
    }

    /** The earliest time, from {@code now} on, for one more message. */
    public Instant opensAt(List<Instant> sentNewestFirst, Instant now) {
        List<Instant> inWindow = sentNewestFirst.stream()
                .filter(sent -> sent.plus(window).isAfter(now))
                .toList();
        int burst = messages / 2;
        Instant spaced = inWindow.size() < burst ? now : inWindow.get(0).plus(window.dividedBy(messages - burst));
        Instant slotFree =
                inWindow.size() < messages ? now : inWindow.get(messages - 1).plus(window);
        return Stream.of(spaced, slotFree).reduce(now, (one, other) -> one.isAfter(other) ? one : other);
    }

    /** The sends that are worth remembering after one more. */
    public List<Instant> add(List<Instant> sentNewestFirst, Instant now) {
        return Stream.concat(Stream.of(now), sentNewestFirst.stream())
                .limit(messages)
                .toList();
    }
}
