package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** One alert on its way to one destination. */
@Entity
@Table(name = "delivery")
public class DeliveryRow extends Row {
    /** What is told. */
    public enum Kind {
        FAILURE,
        RECOVERY,
        TEST
    }

    /** How far it got. */
    public enum State {
        PENDING,
        SENT,
        FAILED
    }

    /** A channel's name or an email address. */
    public String destination = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Kind kind;

    public @Nullable Long resultId;
    public @Nullable Long checkId;
    public @Nullable Long incidentId;

    /** The same in every attempt. It is random, so two installations can share a receiver. */
    public String idempotencyKey = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public State state;

    public int attempts;

    /** When its destination first failed while it waited. */
    public @Nullable Instant failingSince;

    public String lastError = "";
    public Instant createdAt;
    public @Nullable Instant finishedAt;
}
