package dev.assay.engine.anomaly;

import java.util.Arrays;

/** Order statistics, which outliers hardly move. */
final class Statistics {
    /** The standard deviation of normal noise, as a multiple of its median size. */
    static final double MEDIAN_TO_DEVIATION = 1.4826;

    private Statistics() {}

    /** Of the first {@code count} values, of which there is at least one. */
    static double median(double[] values, int count) {
        return quantile(values, count, 0.5);
    }

    static double quantile(double[] values, int count, double share) {
        double[] sorted = Arrays.copyOf(values, count);
        Arrays.sort(sorted);
        double place = share * (count - 1);
        int below = (int) place;
        return sorted[below] + (place - below) * (sorted[Math.min(below + 1, count - 1)] - sorted[below]);
    }

    /** Widens a normal quantile to Student's, for a deviation that is itself an estimate (Cornish and Fisher). */
    static double student(double normal, double freedom) {
        double square = normal * normal;
        return normal
                * (1
                        + (square + 1) / (4 * freedom)
                        + (5 * square * square + 16 * square + 3) / (96 * freedom * freedom));
    }
}
