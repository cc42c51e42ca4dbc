package dev.assay.metadata.catalog;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Column;
import dev.assay.v1.Partitioning;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A stored dataset. */
@Entity
@DynamicUpdate
@Table(name = "dataset")
public class DatasetRow extends Row {
    public long dataSourceId;
    public String datasetName = "";
    public String dbName = "";
    public String tableName = "";
    public boolean isView;
    public boolean isMissing;

    @Convert(converter = ColumnList.class)
    public List<Column> columnList = List.of();

    @Convert(converter = TextList.class)
    public List<String> maskedColumns = List.of();

    public String scheduleInterval = "";
    public String timeZone = "";
    public boolean isActive;
    public @Nullable Instant nextIntervalStart;
    public @Nullable Instant nextRunAt;

    /** Counts the changes that people made. */
    public int revision;

    public byte @Nullable [] partitioning;
    public String reprocessChannel = "";

    public Optional<Partitioning> readPartitioning() {
        return Optional.ofNullable(partitioning).map(stored -> Messages.read(Partitioning.parser(), stored));
    }
}
