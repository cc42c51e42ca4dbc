package dev.assay.metadata.alerting;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** The latest message of the alerts that share a destination and a group, and the storm that it is part of. */
@Entity
@Table(name = "alert_group")
public class GroupRow {
    @Id
    public String digest = "";

    public Instant stormBeganAt;
    public Instant lastAlertAt;
    public Instant sendAt;

    /** The alerts in the message. Zero if the group has had none. */
    public int size;
}
