package dev.assay.metadata.incident;

import static java.util.Objects.requireNonNullElse;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.delivery.DeliveryRow;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements on deliveries that wait for their time, as in quiet hours. */
@ApplicationScoped
public class HeldAlerts {
    /** What one destination hears of one check, or else of one incident without a check. The other id is zero. */
    public record Topic(String destination, long checkId, long incidentId) {
        public static Topic of(String destination, @Nullable Long checkId, @Nullable Long incidentId) {
            return checkId == null
                    ? new Topic(destination, 0, requireNonNullElse(incidentId, 0L))
                    : new Topic(destination, checkId, 0);
        }
    }

    /** A delivery that is not due yet. */
    public record Held(long deliveryId, Topic topic, Instant until) {}

    /** Those of these topics, and perhaps a few more. There must be a topic. */
    public Uni<List<Held>> of(Collection<Topic> topics, Instant now) {
        return Sql.select(
                        Object[].class,
                        "select d.id, d.destination, d.notBefore, d.incidentId, d.checkId, i.checkId"
                                + " from DeliveryRow d left join IncidentRow i on i.id = d.incidentId"
                                + " where d.state = ?1 and d.notBefore > ?2 and d.destination in (?3)"
                                + " and (coalesce(i.checkId, d.checkId) in (?4) or d.incidentId in (?5))",
                        DeliveryRow.State.PENDING,
                        now,
                        distinct(topics, Topic::destination),
                        distinct(topics, Topic::checkId),
                        distinct(topics, Topic::incidentId))
                .map(rows -> rows.stream().map(HeldAlerts::read).toList());
    }

    public Uni<Void> bringForward(List<Long> deliveryIds, Instant time) {
        return Sql.execute(
                        "UPDATE delivery SET not_before = ?2 WHERE id IN (?1) AND not_before > ?2", deliveryIds, time)
                .replaceWithVoid();
    }

    // An outage's notice names one of the checks that it holds up, so the incident says what it is about.
    private static Held read(Object[] row) {
        Long incidentId = (Long) row[3];
        Long checkId = (Long) (incidentId == null ? row[4] : row[5]);
        return new Held((Long) row[0], Topic.of((String) row[1], checkId, incidentId), (Instant) row[2]);
    }

    private static <T> List<T> distinct(Collection<Topic> topics, Function<Topic, T> field) {
        return topics.stream().map(field).distinct().toList();
    }
}
