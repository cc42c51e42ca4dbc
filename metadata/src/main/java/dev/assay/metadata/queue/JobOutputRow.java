package dev.assay.metadata.queue;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** Part of what a job found. */
@Entity
@Table(name = "job_output")
public class JobOutputRow extends Row {
    public long jobId;
    public byte[] output;
}
