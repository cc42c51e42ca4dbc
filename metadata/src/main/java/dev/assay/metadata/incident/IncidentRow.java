package dev.assay.metadata.incident;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Incident;
import dev.assay.v1.Result;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** The consecutive failures of one check, or a spell in which checks could not run. */
@Entity
@DynamicUpdate
@Table(name = "incident")
public class IncidentRow extends Row {
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Incident.Kind kind = Incident.Kind.CHECK;

    public @Nullable Long dataSourceId;
    public @Nullable Long datasetId;
    public @Nullable Long checkId;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Incident.State state = Incident.State.OPEN;

    /** Zero if no result caused it. */
    public long lastResultId;

    public @Nullable Instant executionDate;

    /** The worst state so far. */
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Result.State severity = Result.State.ERROR;

    public int failureCount;

    /** How often it has got worse. */
    public int worsenings;

    /** The segments that have failed so far, if the check has any. */
    @Convert(converter = TextList.class)
    public List<String> failedSegments = List.of();

    public String reason = "";
    public String assignee = "";

    /** Empty unless a person resolved it. */
    public String resolvedBy = "";

    public @Nullable Instant silencedUntil;

    /** When a monitor must look at it again, even if no result comes. */
    public @Nullable Instant reviewAt;

    public Instant openedAt;
    public @Nullable Instant resolvedAt;
}
