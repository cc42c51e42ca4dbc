package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.NoticeContent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Queues deliveries in the caller's transaction, so that they exist exactly if their cause does. */
@ApplicationScoped
public class DeliveryQueue {

    /** The caller sets {@code alert_tag} to pending. It is summed up as the deliveries end. */
    public Uni<Void> add(List<Outgoing> deliveries, Instant now) {
        return Sql.insertAll(
                "INSERT INTO delivery (destination, kind, result_id, check_id, incident_id, content, template,"
                        + " group_key, not_before, idempotency_key, state, attempts, last_error, created_at)",
                deliveries.stream().map(delivery -> values(delivery, now)).toList(),
                "");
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
        return groupKey.isEmpty() ? "" : Digests.key(groupKey);
    }
}
