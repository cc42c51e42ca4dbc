package dev.assay.metadata.incident;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;

/** A destination that has been told of an incident. */
@Entity
@DynamicUpdate
@Table(name = "incident_listener")
public class ListenerRow extends Row {
    public long incidentId;
    public String destination = "";

    /** The rule by which it was last told, or zero for a check's own {@code alert_list}. */
    public long ruleId;

    /** The result that it was last told of, or zero. */
    public long resultId;

    /** How many of the incident's worsenings it knows of. */
    public int worsenings;

    public boolean isEscalated;

    /** Like {@link #lastToldAt}, it lies ahead while the alert is held. */
    public Instant firstToldAt;

    public Instant lastToldAt;
}
