package dev.assay.engine.dialect;

/** What a column holds, whatever its engine calls the type. */
public enum ColumnKind {
    INTEGER,
    DECIMAL,
    FLOAT,
    TEXT,
    BOOLEAN,
    DATE,
    /** A date and time without a zone. It is read in the zone of its dataset or partitioning, and else in UTC. */
    TIMESTAMP,
    /** A point in time: MySQL's TIMESTAMP, PostgreSQL's timestamptz. */
    INSTANT,
    BINARY,
    OTHER;

    public boolean isNumeric() {
        return this == INTEGER || this == DECIMAL || this == FLOAT;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }
}
