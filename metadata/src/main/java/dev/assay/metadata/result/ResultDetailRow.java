package dev.assay.metadata.result;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** The bulky part of a result. */
@Entity
@Table(name = "result_detail")
public class ResultDetailRow {
    @Id
    public long resultId;

    public @Nullable Long statementId;

    /** An {@code assay.v1.ResultDetail} without its check, and without its SQL if that is in a statement. */
    public byte[] detail;
}
