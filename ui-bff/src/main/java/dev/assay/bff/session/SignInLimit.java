package dev.assay.bff.session;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/** Limits failed sign-ins by address. A try counts from its start, so that parallel ones cannot slip through. */
final class SignInLimit {
    static final int TRIES = 20;
    static final Duration PERIOD = Duration.ofMinutes(1);
    private static final int ADDRESSES = 10_000;

    private final Map<String, Deque<Instant>> tries = new LinkedHashMap<>(16, 0.75f, true);

    synchronized boolean admit(String address, Instant now) {
        Deque<Instant> recent = tries.computeIfAbsent(address, unused -> new ArrayDeque<>());
        if (tries.size() > ADDRESSES) {
            tries.remove(tries.keySet().iterator().next());
        }
        recent.removeIf(time -> !time.plus(PERIOD).isAfter(now));
        return recent.size() < TRIES && recent.add(now);
    }

    /** Takes back one try, since it worked. */
    synchronized void forgive(String address) {
        Deque<Instant> recent = tries.get(address);
        if (recent != null) {
            recent.pollLast();
        }
    }
}
