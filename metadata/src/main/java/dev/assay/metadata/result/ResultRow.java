package dev.assay.metadata.result;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import dev.assay.v1.Unit;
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

/** A stored result. */
@Entity
@DynamicUpdate
@Table(name = "result")
public class ResultRow extends Row {
    private static final int MAX_SEGMENT = 255;
    private static final int MAX_TEXT = 4000;

    public long taskId;
    public long runId;
    public long datasetId;
    public long checkId;
    public Instant executionDate;
    public String segment = "";
    public boolean isCurrent;
    public int weight;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Dimension dimension;

    public String owner = "";
    public String checkAttribute = "";

    @Convert(converter = TextList.class)
    public List<String> alertList = List.of();

    public @Nullable Double resultValue;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Unit unit;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Result.State state;

    public String reason = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Result.AlertTag alertTag;

    /** True until a monitor has turned this pending result into incidents and deliveries. */
    public boolean awaitsMonitor;

    public Instant createdAt;

    public @Nullable Double measuredValue;
    public @Nullable Double expectedLower;
    public @Nullable Double expectedUpper;
    public boolean isExpected;

    public static String storedSegment(String segment) {
        return Texts.cut(segment, MAX_SEGMENT);
    }

    /** Takes what a judge decides, cut to what the columns hold. */
    public void setVerdict(Result result) {
        segment = storedSegment(result.getSegment());
        checkAttribute = Texts.cut(result.getCheckAttribute(), MAX_TEXT);
        resultValue = finite(result.hasResultValue(), result.getResultValue());
        unit = result.getUnit();
        state = result.getState();
        reason = Texts.cut(result.getReason(), MAX_TEXT);
        measuredValue = finite(
                result.getMeasurement().hasValue(), result.getMeasurement().getValue());
        expectedLower = finite(result.hasExpectedLower(), result.getExpectedLower());
        expectedUpper = finite(result.hasExpectedUpper(), result.getExpectedUpper());
        isExpected = result.getIsExpected();
    }

    private static @Nullable Double finite(boolean present, double value) {
        return present && Double.isFinite(value) ? value : null;
    }
}
