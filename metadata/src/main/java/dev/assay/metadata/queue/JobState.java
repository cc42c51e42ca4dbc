package dev.assay.metadata.queue;

/** Where a job stands. Only an awaited job is ever {@code DONE}; the others are deleted as they end. */
public enum JobState {
    QUEUED,
    LEASED,
    DONE
}
