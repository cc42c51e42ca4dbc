package dev.assay.metadata.queue;

/** Who uses what a job finds. */
public enum JobKind {
    /** A run's tasks, whose results are checkpointed as they come. */
    RUN,
    /** A source's scheduled scan, whose tables go into the catalog. */
    SCAN,
    /** A look at a dataset's partitions, whose fingerprints go into the partition table. */
    SWEEP,
    /** Anything that a caller waits for. Its output is kept until the caller takes it. */
    AWAITED
}
