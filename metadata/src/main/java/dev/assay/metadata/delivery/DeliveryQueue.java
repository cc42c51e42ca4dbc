package dev.assay.metadata.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.NoticeContent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Queues deliveries in the caller's transaction, so that they exist exactly if their cause does. */
@ApplicationScoped
public class DeliveryQueue {
    private final DeliveryStore store;

    DeliveryQueue(DeliveryStore store) {
        this.store = store;
    }

    /** The caller sets {@code alert_tag} to pending. It is summed up as the deliveries end. */
    public Uni<Void> add(List<Outgoing> deliveries, Instant now) {
        return Sql.insertAll(
                "INSERT INTO delivery (destination, kind, result_id, check_id, incident_id, content, template,"
                        + " group_key, not_before, idempotency_key, state, attempts, last_error, created_at)",
                deliveries.stream().map(delivery -> values(delivery, now)).toList(),
                "");
    }

    /** Drops the deliveries of these incidents that are still held by their not-before time. */
    public Uni<Void> cancelWaiting(Collection<Long> incidentIds, Instant now) {
        if (incidentIds.isEmpty()) {
            return Steps.done();
        }
        return Sql.select(
                        DeliveryRow.class,
                        "from DeliveryRow where incidentId in (?1) and state = ?2 and notBefore > ?3",
                        incidentIds,
                        DeliveryRow.State.PENDING,
                        now)
                .chain(held -> store.finish(held, DeliveryRow.State.CANCELED, "", now));
    }

    private static List<Object> values(Outgoing delivery, Instant now) {
        ResultRow result = delivery.result();
        NoticeContent content = delivery.content();
        return Arrays.<Object>asList(
                delivery.destination(),
                delivery.kind().name(),
                result == null ? null : result.id,
                result == null ? null : result.checkId,
                delivery.incidentId(),
                content.equals(NoticeContent.getDefaultInstance()) ? null : content.toByteArray(),
                delivery.template().isEmpty() ? null : delivery.template(),
                digest(delivery.groupKey()),
                delivery.heldUntil(),
                UUID.randomUUID().toString(),
                DeliveryRow.State.PENDING.name(),
                0,
                "",
                now);
    }

    // Keys are only compared, and may be built from names of any length.
    private static String digest(String groupKey) {
        return groupKey.isEmpty()
                ? ""
                : UUID.nameUUIDFromBytes(groupKey.getBytes(UTF_8)).toString();
    }
}
