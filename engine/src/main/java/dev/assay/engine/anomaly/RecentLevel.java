package dev.assay.engine.anomaly;

import java.util.Arrays;

/** The median of the last day of a trace. */
final class RecentLevel {
    private static final int MIN_POINTS = 12;
    private static final int MAX_POINTS = 1000;

    private final Trace trace;
    private final double[] sorted = new double[MAX_POINTS];
    private int size;
    private int oldest;

    RecentLevel(Trace trace) {
        this.trace = trace;
    }

    double median() {
        return size == 0 ? trace.value(0) : sorted[size / 2] / 2 + sorted[(size - 1) / 2] / 2;
    }

    /** Takes in the trace's next point. */
    void advance() {
        int index = oldest + size;
        while (size == MAX_POINTS || (size > MIN_POINTS && trace.time(oldest) <= trace.time(index) - Trace.DAY)) {
            int place = Arrays.binarySearch(sorted, 0, size, trace.value(oldest++));
            size--;
            System.arraycopy(sorted, place + 1, sorted, place, size - place);
        }
        int found = Arrays.binarySearch(sorted, 0, size, trace.value(index));
        int place = found < 0 ? -found - 1 : found;
        System.arraycopy(sorted, place, sorted, place + 1, size - place);
        sorted[place] = trace.value(index);
        size++;
    }
}
