package dev.assay.metadata.catalog;

import dev.assay.metadata.database.Row;
import dev.assay.v1.Partition;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** What is known of one partition of a dataset. */
@Entity
@Table(name = "dataset_partition")
public class PartitionRow extends Row {
    public long datasetId;
    public String partitionName = "";
    public long rowCount;
    public @Nullable Instant processedAt;
    public @Nullable Instant lastUpdatedAt;
    public boolean isProcessed;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Partition.State state;

    public @Nullable Instant executionDate;

    /** With the row count and the mark, the fingerprint that was last read. Null if none was. */
    public @Nullable String digest;

    public String mark = "";

    /** Whether the data may have changed since that fingerprint in a way that only reading it anew would show. */
    public boolean isDoubtful;

    /** The identity of the data that the current results are about. Null if it was never checked. */
    public @Nullable String checkedData;

    /** The ids, between commas, of the checks that still owe a verdict on that data. */
    public @Nullable String dueChecks;

    /** The latest run that was queued, until it ends in order. Else zero. */
    public long runId;

    /** The identity of the data that this run has reported on so far. */
    public @Nullable String runData;

    public boolean isSweptDuringRun;

    /** Whether sweeps go on looking at it after it has left the lookback, since a change is still unchecked. */
    public boolean isChased;

    /** How many runs in a row had a check that ended in an error. */
    public int failedRuns;

    /** Grows within a dataset each time that a fingerprint is stored, so that a sweep can tell what overtook it. */
    public long revision;
}
