package dev.assay.engine.anomaly;

import java.time.Instant;

/**
 * One value of a series.
 *
 * @param value NaN or an infinity is a gap
 * @param expected a user has explained this value, so it is no anomaly and nothing is learnt from it
 */
public record Point(Instant time, double value, boolean expected) {
    public Point(Instant time, double value) {
        this(time, value, false);
    }
}
