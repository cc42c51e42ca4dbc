package dev.assay.metadata.audit;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

/** One change that someone made. */
@Entity
@Table(name = "audit_event")
public class AuditEventRow extends Row {
    public String actor = "";
    public String action = "";
    public String target = "";
    public String detail = "";
    public Instant createdAt;
}
