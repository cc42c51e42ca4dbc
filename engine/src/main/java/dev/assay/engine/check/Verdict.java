package dev.assay.engine.check;

/** What a check says of a value, from best to worst. */
public enum Verdict {
    PASS,
    WARN,
    FAIL
}
