package dev.assay.engine.check;

/** The side of data quality that a check watches. */
public enum Dimension {
    COMPLETENESS,
    ACCURACY,
    CONSISTENCY,
    TIMELINESS
}
