package dev.assay.metadata.check;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

/** A stored check. */
@Entity
@Table(name = "dataset_check")
public class CheckRow extends CheckSettings {
    public long datasetId;

    public boolean isDimensionDerived;

    /** Another tool runs it, and workers never do. */
    public boolean isExternal;

    public Instant updatedAt;
}
