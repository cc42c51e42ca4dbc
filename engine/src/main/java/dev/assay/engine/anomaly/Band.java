package dev.assay.engine.anomaly;

/** The likeliest next value, and the range of those that would be no surprise. */
record Band(double expected, double lower, double upper) {
    boolean holds(double value) {
        return value >= lower && value <= upper;
    }

    Band including(double value) {
        return new Band(expected, Math.min(lower, value), Math.max(upper, value));
    }
}
