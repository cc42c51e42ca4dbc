package dev.assay.metadata.series;

import jakarta.persistence.Entity;
import java.time.Instant;
import dev.assay.metadata.database.Row;
import jakarta.persistence.Table;

/** What one check measured for one execution date. */
@Entity
@Table(name = "measurement")
public class MeasurementRow extends Row {
    public long checkId;
    public String metricKey = "";
    public Instant executionDate;
    public long taskId;

    /** An {@code assay.v1.History} with one measurement in each series. */
    public byte[] segments;
}
