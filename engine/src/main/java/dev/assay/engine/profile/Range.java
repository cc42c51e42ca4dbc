package dev.assay.engine.profile;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Round bounds that more data of the same kind should stay within. */
record Range(BigDecimal lower, BigDecimal upper) {
    private static final double MAX_SPANS = 10;

    /**
     * Widens the range that was seen by its own span, and by more if its values crowd at one end: such a column has a
     * long tail, whose records keep being broken. A column without negative values is not given any.
     */
    static Range around(double min, double max, double mean) {
        double span = max - min;
        double crowding = span / (2 * Math.max(Double.MIN_NORMAL, Math.min(mean - min, max - mean)));
        double reach = span * Math.min(MAX_SPANS, Math.sqrt(crowding));
        int scale = -(int) Math.floor(Math.log10(reach));
        BigDecimal lower = BigDecimal.valueOf(min - reach).setScale(scale, RoundingMode.FLOOR);
        BigDecimal upper = BigDecimal.valueOf(max + reach).setScale(scale, RoundingMode.CEILING);
        return new Range(min >= 0 ? lower.max(BigDecimal.ZERO) : lower, upper);
    }
}
