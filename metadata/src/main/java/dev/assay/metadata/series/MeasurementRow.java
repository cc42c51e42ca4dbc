package dev.assay.metadata.series;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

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
