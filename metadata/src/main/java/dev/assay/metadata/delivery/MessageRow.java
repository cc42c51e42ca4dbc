package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Row;
import dev.assay.v1.AlertMessage;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** One attempt to send one or more deliveries. */
@Entity
@Table(name = "message")
public class MessageRow extends Row {
    public String destination = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public AlertMessage.Outcome outcome;

    public String error = "";
    public int deliveryCount;
    public Instant startedAt;
    public @Nullable Instant endedAt;
}
