package dev.assay.metadata.incident;

import dev.assay.metadata.database.Row;
import dev.assay.v1.IncidentEvent;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** One line of an incident's timeline. */
@Entity
@Table(name = "incident_event")
public class IncidentEventRow extends Row {
    public long incidentId;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public IncidentEvent.Kind kind;

    public String actor = "";
    public String text = "";
    public long resultId;
    public Instant createdAt;
}
