package dev.assay.metadata.history;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.MessageRow;
import dev.assay.v1.ListDeliveriesRequest;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** Reads the delivery log, newest first. */
@ApplicationScoped
public class DeliveryReader {
    /** Fields of {@code filter} that are zero or empty mean any. */
    public Uni<List<DeliveryRow>> deliveries(ListDeliveriesRequest filter, long beforeId, int limit) {
        IdQuery query = new IdQuery("delivery")
                .matching("result_id", filter.getResultId(), "result_id")
                .matching("incident_id", filter.getIncidentId(), "delivery_by_incident")
                .inStates(filter.getStatesList());
        if (filter.getMessageId() != 0) {
            query.where("id IN (SELECT delivery_id FROM message_delivery WHERE message_id = ?)", filter.getMessageId())
                    .otherwiseBy("PRIMARY");
        }
        if (!filter.getDestination().isEmpty()) {
            query.where("destination = ?", filter.getDestination());
            if (filter.getStatesCount() == 0) {
                query.otherwiseBy("delivery_by_destination");
            }
        }
        return query.newest(beforeId, limit).chain(ids -> load(DeliveryRow.class, "DeliveryRow", ids));
    }

    public Uni<List<MessageRow>> messages(String destination, long deliveryId, long beforeId, int limit) {
        IdQuery query = new IdQuery("message");
        if (deliveryId != 0) {
            query.where("id IN (SELECT message_id FROM message_delivery WHERE delivery_id = ?)", deliveryId)
                    .otherwiseBy("PRIMARY");
        }
        if (!destination.isEmpty()) {
            query.where("destination = ?", destination).otherwiseBy("destination");
        }
        return query.newest(beforeId, limit).chain(ids -> load(MessageRow.class, "MessageRow", ids));
    }

    public Uni<Optional<MessageRow>> message(long id) {
        return load(MessageRow.class, "MessageRow", List.of(id))
                .map(rows -> rows.stream().findFirst());
    }

    private static <T> Uni<List<T>> load(Class<T> type, String entity, List<Long> ids) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Sql.select(type, "from " + entity + " where id in (?1) order by id desc", ids);
    }
}
