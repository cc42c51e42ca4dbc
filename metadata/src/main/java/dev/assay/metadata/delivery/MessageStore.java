package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Sql;
import dev.assay.v1.AlertMessage.Outcome;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;

/** The statements that keep the log of attempts. */
@ApplicationScoped
public class MessageStore {
    /** Notes an attempt before it is made, and returns its id. */
    public Uni<Long> begin(String destination, List<DeliveryRow> deliveries, Instant now) {
        MessageRow message = new MessageRow();
        message.destination = destination;
        message.outcome = Outcome.SENDING;
        message.deliveryCount = deliveries.size();
        message.startedAt = now;
        List<Long> ids = DeliveryRow.ids(deliveries);
        return Panache.getSession()
                .chain(session -> session.persist(message))
                .chain(() -> Sql.execute("UPDATE delivery SET attempts = attempts + 1 WHERE id IN (?1)", ids))
                .chain(() -> Sql.execute(
                        "INSERT INTO message_delivery (message_id, delivery_id)"
                                + " SELECT ?1, id FROM delivery WHERE id IN (?2)",
                        message.id,
                        ids))
                .map(ignored -> message.id);
    }

    public Uni<Void> end(long id, Outcome outcome, String error, Instant now) {
        return Sql.execute(
                        "UPDATE message SET outcome = ?2, error = ?3, ended_at = ?4 WHERE id = ?1",
                        id,
                        outcome.name(),
                        error,
                        now)
                .replaceWithVoid();
    }

    /** To the holder of a destination's lane, these are attempts whose monitor lost its claim. */
    public Uni<List<Long>> unfinished(String destination) {
        return Sql.selectNative(
                Long.class, "SELECT id FROM message WHERE outcome = 'SENDING' AND destination = ?1", destination);
    }

    public Uni<List<DeliveryRow>> deliveriesOf(long messageId) {
        return Sql.selectNative(Long.class, "SELECT delivery_id FROM message_delivery WHERE message_id = ?1", messageId)
                .chain(DeliveryStore::load);
    }

    /** Deletes old attempts, and returns how many. */
    public Uni<Integer> pruneAttempts(Instant before, int limit) {
        return Sql.execute("DELETE FROM message WHERE started_at < ?1 ORDER BY started_at LIMIT " + limit, before);
    }

    /** Deletes old deliveries that no result takes with it, and returns how many. */
    public Uni<Integer> pruneNotices(Instant before, int limit) {
        return Sql.execute(
                "DELETE FROM delivery WHERE result_id IS NULL AND finished_at < ?1 AND NOT EXISTS"
                        + " (SELECT 1 FROM incident i WHERE i.id = delivery.incident_id AND i.state <> 'RESOLVED')"
                        + " ORDER BY id LIMIT " + limit,
                before);
    }
}
