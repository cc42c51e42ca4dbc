package dev.assay.metadata.result;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** SQL that some of a run's results share. */
@Entity
@Table(name = "run_statement")
public class StatementRow extends Row {
    public long runId;
    public String sqlText = "";
}
