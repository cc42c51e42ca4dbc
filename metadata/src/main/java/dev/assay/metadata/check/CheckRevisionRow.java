package dev.assay.metadata.check;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

/** A check as someone saved it. Never changed, so tasks refer to it. */
@Entity
@Table(name = "check_revision")
public class CheckRevisionRow extends CheckSettings {
    public long checkId;

    public String author = "";
    public Instant createdAt;
}
