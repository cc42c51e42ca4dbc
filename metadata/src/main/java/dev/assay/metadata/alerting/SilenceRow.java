package dev.assay.metadata.alerting;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A stored silence. A null id, like an empty owner, matches any. */
@Entity
@DynamicUpdate
@Table(name = "silence")
public class SilenceRow extends Row {
    public @Nullable Long dataSourceId;
    public @Nullable Long datasetId;
    public @Nullable Long checkId;
    public String owner = "";
    public String reason = "";
    public String author = "";
    public Instant startsAt;
    public Instant endsAt;
}
