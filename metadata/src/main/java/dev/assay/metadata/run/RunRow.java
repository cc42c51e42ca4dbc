package dev.assay.metadata.run;

import dev.assay.metadata.database.Row;
import dev.assay.v1.Run;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** The tasks of one dataset and one execution date. */
@Entity
@DynamicUpdate
@Table(name = "run")
public class RunRow extends Row {
    public long datasetId;
    public Instant executionDate;
    public Instant intervalEnd;
    public int generation;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Run.Trigger triggerKind;

    public @Nullable Long backfillId;
    public Instant createdAt;
    public @Nullable Instant startedAt;
}
