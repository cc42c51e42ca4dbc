package dev.assay.cli.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Times, gathered from any thread. */
final class Latencies {
    private final List<Long> nanos = new ArrayList<>();

    synchronized void addSince(long startNanos) {
        nanos.add(System.nanoTime() - startNanos);
    }

    synchronized int count() {
        return nanos.size();
    }

    /** The nearest-rank percentile, in milliseconds. */
    synchronized double percentile(int percent) {
        Collections.sort(nanos);
        return nanos.get((int) Math.ceil(nanos.size() * (percent / 100.0)) - 1) / 1e6;
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "p50 %.1f ms, p99 %.1f ms, slowest %.1f ms",
                percentile(50),
                percentile(99),
                percentile(100));
    }
}
