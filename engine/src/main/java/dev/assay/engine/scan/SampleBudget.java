package dev.assay.engine.scan;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Shares a fixed amount of memory among the samples of one scan, since a listener may keep them all. */
final class SampleBudget {
    /** Roughly what a String and its place in a list take beyond their text. */
    static final int BYTES_PER_VALUE = 56;

    private static final long SHARED_BYTES = 24L << 20;
    // A sample may pass its share by its first row, so the total has a limit of its own.
    private static final long MAX_BYTES = 48L << 20;

    private final AtomicInteger samples = new AtomicInteger();
    private final AtomicLong spent = new AtomicLong();
    private final Map<String, String> labels = new ConcurrentHashMap<>();

    /** Called for every sample before the first is fetched. */
    void expectOne() {
        samples.incrementAndGet();
    }

    long share() {
        return SHARED_BYTES / Math.max(1, samples.get());
    }

    void spend(long bytes) {
        spent.addAndGet(bytes);
    }

    boolean isSpent() {
        return spent.get() >= MAX_BYTES;
    }

    /** The one copy of a column's label. */
    String label(String label) {
        return labels.computeIfAbsent(label, first -> first);
    }
}
