package dev.assay.master.account;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * At most {@code maxTries} password tries per name in a window. Names without an account count alike, so the limit
 * does not tell which exist.
 */
final class GuessLimit {
    private record Window(Instant end, int tries) {}

    private final int maxTries;
    private final Duration length;
    private final int maxNames;
    // In the order in which they end.
    private final Map<String, Window> windows = new LinkedHashMap<>();

    GuessLimit(int maxTries, Duration length, int maxNames) {
        this.maxTries = maxTries;
        this.length = length;
        this.maxNames = maxNames;
    }

    /**
     * Counts a try before it is judged, so that parallel tries count too. Returns how long to wait, or zero if the try
     * may go ahead.
     */
    synchronized Duration take(String name, Instant now) {
        Iterator<Window> oldestFirst = windows.values().iterator();
        while (oldestFirst.hasNext() && !oldestFirst.next().end().isAfter(now)) {
            oldestFirst.remove();
        }
        Window window = windows.get(name);
        if (window == null && windows.size() >= maxNames) {
            // Evicting instead would let a flood of names wipe the count of the one under attack.
            return Duration.between(now, windows.values().iterator().next().end());
        }
        if (window == null || !window.end().isAfter(now)) {
            window = new Window(now.plus(length), 0);
        }
        if (window.tries() >= maxTries) {
            return Duration.between(now, window.end());
        }
        windows.put(name, new Window(window.end(), window.tries() + 1));
        return Duration.ZERO;
    }

    /** Takes back a try that was never judged. So the table grows no faster than passwords are hashed. */
    synchronized void giveBack(String name) {
        windows.computeIfPresent(
                name, (same, window) -> window.tries() <= 1 ? null : new Window(window.end(), window.tries() - 1));
    }

    synchronized void forget(String name) {
        windows.remove(name);
    }
}
