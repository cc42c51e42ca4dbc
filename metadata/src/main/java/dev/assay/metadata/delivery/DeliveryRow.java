package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Row;
import dev.assay.v1.Channel;
import dev.assay.v1.NoticeContent;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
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
        TEST,
        NOTICE
    }

    /** How far it got. */
    public enum State {
        PENDING,
        SENT,
        FAILED,
        CANCELED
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

    /** An {@code assay.v1.NoticeContent}: all of a notice, or the facts that are added to a result's. */
    public byte @Nullable [] content;

    public @Nullable String template;
    public String groupKey = "";
    public @Nullable Instant notBefore;

    /** Set on a copy for one address of an email channel. Otherwise the channel's own applies. */
    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Channel.@Nullable Language language;

    public int attempts;

    /** When its destination first failed while it waited. */
    public @Nullable Instant failingSince;

    public String lastError = "";
    public Instant createdAt;
    public @Nullable Instant finishedAt;

    public static List<Long> ids(List<DeliveryRow> deliveries) {
        return deliveries.stream().map(delivery -> delivery.id).toList();
    }

    public static List<Long> resultIds(List<DeliveryRow> deliveries) {
        return deliveries.stream()
                .map(delivery -> delivery.resultId)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public NoticeContent readContent() {
        return content == null ? NoticeContent.getDefaultInstance() : Messages.read(NoticeContent.parser(), content);
    }
}
