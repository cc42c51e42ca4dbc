package dev.assay.engine.anomaly;

/**
 * Turns a daily forecast and its uncertainty into a range.
 *
 * @param width one at the default sensitivity
 * @param resolution the gap between the values that the series can take, or zero
 */
record Limits(double width, boolean isNonNegative, double resolution) {
    // In deviations. Lost data looks like a drop, so drops get most of the false alarms that there is room for.
    private static final double DROP = 2.6;
    private static final double RISE = 3.6;
    // A move of less than a fifth of the value is worth telling only if it is beyond doubt.
    private static final double SMALL_MOVE = 0.2;
    private static final double BEYOND_DOUBT = 4;

    /** The deviation {@code spread} was estimated from {@code points} errors. */
    Band around(double expected, double spread, int points) {
        double freedom = Math.max(points, 3);
        double least = Math.min(SMALL_MOVE * Math.abs(expected), Statistics.student(BEYOND_DOUBT, freedom) * spread);
        double drop = Math.max(least, Statistics.student(DROP, freedom) * spread);
        double rise = Math.max(least, Statistics.student(RISE, freedom) * spread);
        if (isNonNegative && spread > 0) {
            // What cannot fall below zero has a longer tail upwards, as counts do.
            rise += (RISE * RISE - 1) / 6 * spread * spread / Math.max(expected, spread);
        }
        return new Band(expected, expected - width * drop - resolution / 2, expected + width * rise + resolution / 2);
    }
}
