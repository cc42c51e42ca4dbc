package dev.assay.metadata.series;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

/** A point that a user marked as expected. */
@Entity
@Table(name = "expected_point")
public class ExpectedPointRow extends Row {
    public long checkId;
    public Instant executionDate;
    public String segment = "";
}
