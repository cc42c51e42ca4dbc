package dev.assay.metadata.queue;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A job in the queue. Its {@code due_at} is on the database's clock, so only {@link JobQueue}'s SQL touches it. */
@Entity
@DynamicUpdate
@Table(name = "job")
public class JobRow extends Row {
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public JobKind kind;

    public @Nullable Long dataSourceId;
    public @Nullable Long runId;
    public byte @Nullable [] sealedJob;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public JobState state;

    public long fencingToken;
    public int lastSequence;
    public int failedTries;
    public int connections;
    public String workerName = "";
    public byte @Nullable [] failure;

    public JobQueue.Progress progress() {
        return new JobQueue.Progress(
                id, runId == null ? 0 : runId, state == JobState.LEASED, fencingToken, lastSequence);
    }
}
