package dev.assay.metadata.result;

import dev.assay.v1.Result;
import dev.assay.v1.Unit;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** The worst result of a check's newest execution date. */
@Entity
@Table(name = "check_status")
public class CheckStatusRow {
    @Id
    public long checkId;

    public long datasetId;
    public long resultId;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Result.State state;

    public @Nullable Double resultValue;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Unit unit;

    public Instant executionDate;
    public Instant runAt;
}
