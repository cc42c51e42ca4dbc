package dev.assay.engine.anomaly;

/**
 * What the detector made of one point. {@code anomaly} is true exactly when the value is outside the range.
 *
 * @param expected the likeliest value, or NaN unless the point was judged
 * @param lower negative infinity if the point was not judged, or only rises count
 * @param upper positive infinity if the point was not judged, or only drops count
 */
public record Expectation(Status status, double expected, double lower, double upper, boolean anomaly) {
    /** Whether a point was judged, or why not. */
    public enum Status {
        JUDGED,
        /** There is too little history yet. */
        LEARNING,
        HOLIDAY,
        /** A user marked it as expected. */
        EXPECTED,
        /** It has no value. */
        GAP
    }

    static Expectation none(Status status) {
        return new Expectation(status, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);
    }
}
