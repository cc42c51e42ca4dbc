package dev.assay.metadata.incident;

import dev.assay.metadata.database.Row;
import dev.assay.v1.Incident;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** The consecutive failures of one check. */
@Entity
@DynamicUpdate
@Table(name = "incident")
public class IncidentRow extends Row {
    public long datasetId;
    public long checkId;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Incident.State state;

    public long lastResultId;
    public Instant openedAt;
    public @Nullable Instant resolvedAt;
}
