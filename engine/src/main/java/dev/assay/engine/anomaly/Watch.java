package dev.assay.engine.anomaly;

import java.util.Arrays;

/**
 * Follows a moving average of one signal, and learns how far it has strayed to each side. Real series have tails too
 * heavy for any multiple of a deviation, so the limit is a margin beyond the furthest that the signal has been.
 */
final class Watch {
    private static final int BLOCK_POINTS = 24;
    private static final int BLOCKS = 200;
    private static final int BLOCKS_TO_KNOW = 4;
    /** One outlier counts as at most this many times the limit, so that it cannot blind the watch. */
    private static final double MAX_LESSON = 3;

    /**
     * What is watched, and how closely.
     *
     * @param span the points that the average spans
     * @param margin the limit, as a multiple of the furthest stray so far
     * @param floor the least limit, as a multiple of a usual block's furthest stray
     * @param isCentred whether the signal belongs at zero, rather than at its own median
     */
    record Kind(int span, double margin, double floor, boolean isCentred) {}

    private final Kind kind;
    private final Side above = new Side(1);
    private final Side below = new Side(-1);
    private final double[] means = new double[BLOCKS];
    private double average = Double.NaN;
    private double centre;
    private double blockSum;
    private int blockPoints;
    private int blocks;

    Watch(Kind kind) {
        this.kind = kind;
    }

    /** The next value of the signal that would take its average to the limit on {@code side}, which is 1 or -1. */
    double limit(int side, double width) {
        double limit = centre + side * width * (side > 0 ? above : below).reach();
        return average + (limit - average) * kind.span();
    }

    /**
     * Takes in the signal's next value.
     *
     * @param isPending an anomaly is going on, so the limits stay where they are until it ends
     * @param isLasting it has gone on so long that it is the new normal
     */
    void learn(double signal, boolean isPending, boolean isLasting) {
        average = Double.isNaN(average) ? signal : average + (signal - average) / kind.span();
        double lesson = blocks < BLOCKS_TO_KNOW || isLasting ? average : below.restrain(above.restrain(average));
        above.see(lesson);
        below.see(lesson);
        blockSum += lesson;
        blockPoints++;
        if (isPending) {
            return;
        }
        above.accept();
        below.accept();
        if (blockPoints >= BLOCK_POINTS) {
            int slot = blocks++ % BLOCKS;
            means[slot] = blockSum / blockPoints;
            centre = kind.isCentred() ? 0 : Statistics.median(means, Math.min(blocks, BLOCKS));
            above.endBlock(slot);
            below.endBlock(slot);
            blockSum = 0;
            blockPoints = 0;
        }
    }

    /** One direction. Values are kept with its sign, so that further is always greater. */
    private final class Side {
        private final int sign;
        private final double[] peaks = new double[BLOCKS];
        private double peak = Double.NEGATIVE_INFINITY;
        private double furthest;
        private double usual;

        Side(int sign) {
            this.sign = sign;
        }

        double reach() {
            return Math.max(kind.margin() * furthest, kind.floor() * usual);
        }

        double restrain(double value) {
            return reach() > 0 ? sign * Math.min(sign * value, sign * centre + MAX_LESSON * reach()) : value;
        }

        void see(double value) {
            peak = Math.max(peak, sign * value);
        }

        void accept() {
            furthest = Math.max(furthest, peak - sign * centre);
        }

        void endBlock(int slot) {
            int count = Math.min(blocks, BLOCKS);
            peaks[slot] = peak;
            peak = Double.NEGATIVE_INFINITY;
            furthest = Math.max(0, Arrays.stream(peaks, 0, count).max().orElse(0) - sign * centre);
            usual = Statistics.median(peaks, count) - sign * centre;
        }
    }
}
