package dev.assay.engine.anomaly;

/** Which moves count as anomalies. */
public enum Direction {
    BOTH,
    UP,
    DOWN
}
