package dev.assay.engine.anomaly;

/**
 * Learns from each day's largest error how near to normal the noise is. Where it is near, this gives a limit which
 * earlier anomalies do not move, so the same drop is caught again and again. Elsewhere it gives none.
 */
final class DailyPeaks {
    private static final int DAYS = 28;
    private static final int DAYS_TO_KNOW = 10;
    private static final int MIN_POINTS = 24;
    /** The limit in usual daily peaks, which for hourly points is five deviations. */
    private static final double MARGIN = 2.3;
    /** How far a usual day's peak may be from that of normal noise, as a ratio. */
    private static final double MAX_ODDNESS = 1.1;
    /** How far a middling day's peak may be above a calm day's. Normal noise gives 1.25. */
    private static final double MAX_UNEVENNESS = 1.45;

    private final double growth;
    private final double[] peaks = new double[DAYS];
    private final double[] shapes = new double[DAYS];
    private double peak;
    private double sum;
    private long start;
    private int points;
    private int days;
    private double limit = Double.POSITIVE_INFINITY;

    /** It takes the noise to grow with the value to the power of {@code growth}. */
    DailyPeaks(double growth) {
        this.growth = growth;
    }

    /** The largest error to expect where {@code usual} is the usual value. Infinite if unknown. */
    double limit(double usual) {
        return usual == 0 && growth > 0 ? Double.POSITIVE_INFINITY : limit * scale(usual);
    }

    void learn(long time, double usual, double value) {
        if (points >= MIN_POINTS && time - start >= Trace.DAY) {
            endDay();
        }
        start = points++ == 0 ? time : start;
        double error = value == usual ? 0 : Math.abs(value - usual) / Math.max(scale(usual), Double.MIN_NORMAL);
        peak = Math.max(peak, error);
        sum += error;
    }

    private void endDay() {
        // For normal noise, the largest of so many errors as a multiple of their mean.
        double normal = (Math.sqrt(2 * Math.log(points)) - 0.335) / 0.8;
        shapes[days % DAYS] = sum > 0 ? peak / (sum / points) / normal : 0;
        peaks[days++ % DAYS] = peak;
        peak = 0;
        sum = 0;
        points = 0;
        int count = Math.min(days, DAYS);
        double shape = Statistics.median(shapes, count);
        double unevenness = Statistics.quantile(peaks, count, 0.6) / Statistics.quantile(peaks, count, 0.2);
        boolean isNormal =
                days >= DAYS_TO_KNOW && Math.max(shape, 1 / shape) < MAX_ODDNESS && unevenness < MAX_UNEVENNESS;
        limit = isNormal ? MARGIN * Statistics.median(peaks, count) : Double.POSITIVE_INFINITY;
    }

    private double scale(double usual) {
        return Math.pow(Math.abs(usual), growth);
    }
}
