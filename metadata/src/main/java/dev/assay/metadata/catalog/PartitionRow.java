package dev.assay.metadata.catalog;

import dev.assay.metadata.database.Row;
import dev.assay.v1.Partition;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** What is known of one partition of a dataset. */
@Entity
@Table(name = "dataset_partition")
public class PartitionRow extends Row {
    public long datasetId;
    public String partitionName = "";
    public long rowCount;
    public @Nullable Instant processedAt;
    public @Nullable Instant lastUpdatedAt;
    public boolean isProcessed;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Partition.State state;
}
