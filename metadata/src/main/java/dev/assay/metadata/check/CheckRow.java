package dev.assay.metadata.check;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Dimension;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** A stored check. */
@Entity
@Table(name = "dataset_check")
public class CheckRow extends Row {
    public long datasetId;
    public String checkName = "";
    public String checkYml = "";
    public int weight;
    public String owner = "";

    @Convert(converter = TextList.class)
    public List<String> alertList = List.of();

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Dimension dimension;

    public boolean isDimensionDerived;

    @Convert(converter = TextList.class)
    public List<String> otherSourceNames = List.of();

    public int revision;
    public Instant updatedAt;
}
