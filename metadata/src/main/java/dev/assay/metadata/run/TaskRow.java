package dev.assay.metadata.run;

import dev.assay.metadata.database.Row;
import dev.assay.v1.Task;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** One check in one run. */
@Entity
@Table(name = "task")
public class TaskRow extends Row {
    public long runId;
    public long datasetId;
    public long checkId;
    public int checkRevision;
    public Instant executionDate;
    public int weight;
    public String owner = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Task.State state;

    public int retryNumber;
    public @Nullable Instant startDate;
    public @Nullable Instant endDate;
    public String error = "";
    public String workerName = "";
}
