package dev.assay.engine.anomaly;

import java.util.Arrays;

/** The values learnt so far, oldest first. Times are seconds on the local clock, so that a day is always as long. */
final class Trace {
    static final long DAY = 86_400;
    static final long WEEK = 7 * DAY;

    private static final int STEPS_COMPARED = 15;

    private long[] times = new long[64];
    private double[] values = new double[64];
    private int size;
    private final double[] steps = new double[STEPS_COMPARED];
    private int stepCount;
    private long step = 1;

    void add(long time, double value) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size * 2);
            values = Arrays.copyOf(values, size * 2);
        }
        if (size > 0 && time > times[size - 1]) {
            steps[stepCount++ % STEPS_COMPARED] = (double) (time - times[size - 1]);
            step = (long) Statistics.median(steps, Math.min(stepCount, STEPS_COMPARED));
        }
        // The clock goes back an hour each autumn.
        times[size] = size == 0 ? time : Math.max(time, times[size - 1]);
        values[size++] = value;
    }

    int size() {
        return size;
    }

    long time(int index) {
        return times[index];
    }

    double value(int index) {
        return values[index];
    }

    /** The usual time between the latest points, in seconds. */
    long step() {
        return step;
    }

    /** The index before {@code end} of the point nearest to {@code time}, or -1 if none is within {@code tolerance}. */
    int nearest(long time, long tolerance, int end) {
        int found = Arrays.binarySearch(times, 0, end, time);
        if (found >= 0) {
            return found;
        }
        int after = -found - 1;
        int best = after == end || (after > 0 && time - times[after - 1] <= times[after] - time) ? after - 1 : after;
        return best >= 0 && Math.abs(times[best] - time) <= tolerance ? best : -1;
    }
}
