package dev.assay.metadata.delivery;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.incident.Followers;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** The statements on deliveries, and on the {@code alert_tag} that sums them up. */
@ApplicationScoped
public class DeliveryStore {
    /** A result, with the names that a message gives it. */
    public record Subject(ResultRow result, String datasetName, String checkName, String timeZone) {}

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

    /** The oldest deliveries that wait for a destination. A test, which a person waits for, comes first and alone. */
    public Uni<List<DeliveryRow>> waiting(String destination, int limit) {
        return waiting(destination, "= 'TEST'", 1)
                .chain(tests -> tests.isEmpty()
                        ? waiting(destination, "<> 'TEST'", limit)
                        : Uni.createFrom().item(tests));
    }

    public Uni<List<Subject>> subjects(List<DeliveryRow> deliveries) {
        List<Long> resultIds = resultIds(deliveries);
        if (resultIds.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return Sql.select(
                        Object[].class,
                        "select r, d.datasetName, c.checkName, d.timeZone from ResultRow r"
                                + " join CheckRow c on c.id = r.checkId join DatasetRow d on d.id = r.datasetId"
                                + " where r.id in (?1)",
                        resultIds)
                .map(rows -> rows.stream()
                        .map(row -> new Subject((ResultRow) row[0], (String) row[1], (String) row[2], (String) row[3]))
                        .toList());
    }

    public Uni<Void> countAttempt(List<DeliveryRow> deliveries) {
        return Sql.execute("UPDATE delivery SET attempts = attempts + 1 WHERE id IN (?1)", ids(deliveries))
                .replaceWithVoid();
    }

    /** Notes a failure that will be retried. It holds up all that wait for the destination, so all their clocks start. */
    public Uni<Void> recordSetback(String destination, List<DeliveryRow> tried, String error, Instant now) {
        return Sql.execute("UPDATE delivery SET last_error = ?2 WHERE id IN (?1)", ids(tried), error)
                .chain(() -> Sql.execute(
                        "UPDATE delivery SET failing_since = ?2"
                                + " WHERE state = 'PENDING' AND destination = ?1 AND failing_since IS NULL",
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
        List<Long> resultIds = resultIds(deliveries);
        // Without the lock, two senders that finish a result together would each see the other's as pending.
        return lockResults(resultIds)
                .chain(() -> Sql.execute(
                        "UPDATE delivery SET state = ?2, last_error = ?3, finished_at = ?4"
                                + " WHERE id IN (?1) AND state = 'PENDING'",
                        ids(deliveries),
                        state.name(),
                        error,
                        now))
                .chain(() -> sumUp(resultIds))
                .chain(() -> Followers.copyTags(resultIds));
    }

    private static Uni<List<DeliveryRow>> waiting(String destination, String kind, int limit) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT id FROM delivery WHERE state = 'PENDING' AND destination = ?1 AND kind " + kind
                                + " ORDER BY id LIMIT " + limit,
                        destination)
                .chain(ids -> ids.isEmpty()
                        ? Uni.createFrom().item(List.of())
                        : Sql.select(DeliveryRow.class, "from DeliveryRow where id in (?1) order by id", ids));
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

    private static List<Long> ids(List<DeliveryRow> deliveries) {
        return deliveries.stream().map(delivery -> delivery.id).toList();
    }

    private static List<Long> resultIds(List<DeliveryRow> deliveries) {
        return deliveries.stream()
                .map(delivery -> delivery.resultId)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
