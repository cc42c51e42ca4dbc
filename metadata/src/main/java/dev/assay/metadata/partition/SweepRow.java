package dev.assay.metadata.partition;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Row;
import dev.assay.v1.Sweep;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** One look at a dataset's partitions. */
@Entity
@DynamicUpdate
@Table(name = "sweep")
public class SweepRow extends Row {
    public long datasetId;
    public long jobId;

    /** Never canceled: a sweep is that if it has not ended and its job is gone. */
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Sweep.State state;

    /** The start of the oldest partition that it expects. Before it starts, null for the lookback's. */
    public @Nullable Instant windowStart;

    public @Nullable Instant startedAt;

    /** The dataset's highest partition revision when it was queued. */
    public long startRevision;

    public String mark = "";
    public byte @Nullable [] report;

    public Sweep readReport() {
        return report == null ? Sweep.getDefaultInstance() : Messages.read(Sweep.parser(), report);
    }
}
