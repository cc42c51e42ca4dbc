package dev.assay.metadata.delivery;

import static dev.assay.metadata.delivery.DeliveryRow.ids;
import static dev.assay.metadata.delivery.DeliveryRow.resultIds;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.incident.Followers;
import dev.assay.v1.Channel;
import dev.assay.v1.Result;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The statements on deliveries, and on the {@code alert_tag} that sums them up. */
@ApplicationScoped
public class DeliveryStore {

    public Uni<Long> insertTest(String channelName, Instant now) {
        DeliveryRow test = new DeliveryRow();
        test.destination = channelName;
        test.kind = DeliveryRow.Kind.TEST;
        test.idempotencyKey = UUID.randomUUID().toString();
        test.state = DeliveryRow.State.PENDING;
        test.createdAt = now;
        return Panache.getSession().chain(session -> session.persist(test)).map(ignored -> test.id);
    }

    public Uni<Optional<DeliveryRow>> find(long id) {
        return Sql.select(DeliveryRow.class, "from DeliveryRow where id = ?1", id)
                .map(rows -> rows.stream().findFirst());
    }

    public Uni<Void> delete(long id) {
        return Sql.execute("DELETE FROM delivery WHERE id = ?1", id).replaceWithVoid();
    }

    /** The oldest deliveries that are due at a destination. A test, which a person waits for, comes first and alone. */
    public Uni<List<DeliveryRow>> waiting(String destination, Instant now, int limit) {
        return waiting(destination, "= 'TEST'", now, 1)
                .chain(tests -> tests.isEmpty()
                        ? waiting(destination, "<> 'TEST'", now, limit)
                        : Uni.createFrom().item(tests));
    }

    /** Oldest first. */
    public static Uni<List<DeliveryRow>> load(List<Long> ids) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Sql.select(DeliveryRow.class, "from DeliveryRow where id in (?1) order by id", ids);
    }

    public Uni<Map<String, Integer>> countPending(List<String> destinations) {
        if (destinations.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return Sql.select(
                        Object[].class,
                        "select destination, count(*) from DeliveryRow where state = ?1 and destination in (?2)"
                                + " group by destination",
                        DeliveryRow.State.PENDING,
                        destinations)
                .map(rows -> rows.stream().collect(toMap(row -> (String) row[0], row -> ((Long) row[1]).intValue())));
    }

    /** Queues the same alerts for one address of an email channel, which then waits and is retried by itself. */
    public Uni<Void> copyTo(String address, List<DeliveryRow> deliveries, Channel.Language language, Instant now) {
        return Sql.execute(
                        "INSERT INTO delivery (destination, kind, result_id, check_id, incident_id, content, template,"
                                + " group_key, language, idempotency_key, state, attempts, last_error, created_at)"
                                + " SELECT ?1, kind, result_id, check_id, incident_id, content, template, group_key,"
                                + " ?2, idempotency_key, 'PENDING', 0, '', ?3"
                                + " FROM delivery WHERE id IN (?4) AND state = 'PENDING' ORDER BY id",
                        address,
                        language.name(),
                        now,
                        ids(deliveries))
                .replaceWithVoid();
    }

    /** Makes a failed or waiting delivery due now, with a new day of patience. */
    public Uni<Void> requeue(DeliveryRow delivery) {
        List<Long> resultIds = resultIds(List.of(delivery));
        return lockResults(resultIds)
                .chain(() -> Sql.execute(
                        "UPDATE delivery SET state = 'PENDING', not_before = NULL, failing_since = NULL,"
                                + " finished_at = NULL WHERE id = ?1 AND state IN ('PENDING', 'FAILED')",
                        delivery.id))
                .chain(() -> sumUp(resultIds))
                .chain(() -> Followers.copyTags(resultIds));
    }

    /** Notes a failure that will be retried. It holds up all that wait for the destination, so all their clocks start. */
    public Uni<Void> recordSetback(String destination, List<DeliveryRow> tried, String error, Instant now) {
        return Sql.execute("UPDATE delivery SET last_error = ?2 WHERE id IN (?1)", ids(tried), error)
                .chain(() -> Sql.execute(
                        "UPDATE delivery SET failing_since = ?2"
                                + " WHERE state = 'PENDING' AND destination = ?1 AND failing_since IS NULL"
                                + " AND (not_before IS NULL OR not_before <= ?2)",
                        destination,
                        now))
                .replaceWithVoid();
    }

    public Uni<List<DeliveryRow>> failingSince(String destination, Instant latest, int limit) {
        return Sql.select(
                DeliveryRow.class,
                "from DeliveryRow where state = ?1 and destination = ?2 and failingSince <= ?3 order by id limit "
                        + limit,
                DeliveryRow.State.PENDING,
                destination,
                latest);
    }

    /** Ends deliveries, and sums up their results' tags. */
    public Uni<Void> finish(List<DeliveryRow> deliveries, DeliveryRow.State state, String error, Instant now) {
        if (deliveries.isEmpty()) {
            return Steps.done();
        }
        // Read anew, since an outage's alert moves to another result if its check is deleted during the attempt.
        return Sql.selectNative(
                        Long.class,
                        "SELECT DISTINCT result_id FROM delivery WHERE id IN (?1) AND result_id IS NOT NULL",
                        ids(deliveries))
                .chain(resultIds -> finish(ids(deliveries), resultIds, state, error, now));
    }

    private static Uni<Void> finish(
            List<Long> ids, List<Long> resultIds, DeliveryRow.State state, String error, Instant now) {
        // Without the lock, two senders that finish a result together would each see the other's as pending.
        return lockResults(resultIds)
                .chain(() -> Sql.execute(
                        "UPDATE delivery SET state = ?2, last_error = ?3, finished_at = ?4"
                                + " WHERE id IN (?1) AND state = 'PENDING'",
                        ids,
                        state.name(),
                        error,
                        now))
                .chain(() -> sumUp(resultIds))
                .chain(() -> Followers.copyTags(resultIds));
    }

    private static Uni<List<DeliveryRow>> waiting(String destination, String kind, Instant now, int limit) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT id FROM delivery FORCE INDEX (state) WHERE state = 'PENDING' AND destination = ?1"
                                + " AND kind " + kind + " AND (not_before IS NULL OR not_before <= ?2)"
                                + " ORDER BY id LIMIT " + limit,
                        destination,
                        now)
                .chain(DeliveryStore::load);
    }

    private static Uni<?> lockResults(List<Long> ids) {
        return ids.isEmpty()
                ? Steps.done()
                : Sql.selectNative(Long.class, "SELECT id FROM result WHERE id IN (?1) ORDER BY id FOR UPDATE", ids);
    }

    private static Uni<Void> sumUp(List<Long> resultIds) {
        if (resultIds.isEmpty()) {
            return Steps.done();
        }
        return Sql.select(Object[].class, "select resultId, state from DeliveryRow where resultId in (?1)", resultIds)
                .chain(rows -> {
                    Map<Object, List<Object[]>> byResult = rows.stream().collect(groupingBy(row -> row[0]));
                    Map<Result.AlertTag, List<Long>> byTag =
                            resultIds.stream().collect(groupingBy(id -> tag(byResult.getOrDefault(id, List.of()))));
                    return Steps.forEach(
                            byTag.entrySet(),
                            tagged -> Sql.execute(
                                    "UPDATE result SET alert_tag = ?1 WHERE id IN (?2)",
                                    tagged.getKey().name(),
                                    tagged.getValue()));
                });
    }

    private static Result.AlertTag tag(List<Object[]> deliveries) {
        List<Object> states = deliveries.stream().map(row -> row[1]).toList();
        if (states.contains(DeliveryRow.State.PENDING)) {
            return Result.AlertTag.PENDING;
        }
        if (states.contains(DeliveryRow.State.FAILED)) {
            return Result.AlertTag.FAILED;
        }
        return states.contains(DeliveryRow.State.SENT) ? Result.AlertTag.SENT : Result.AlertTag.SUPPRESSED;
    }
}
