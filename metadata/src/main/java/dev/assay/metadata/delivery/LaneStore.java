package dev.assay.metadata.delivery;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The statements on lanes. A lane is one destination's queue, from which one monitor at a time sends. */
@ApplicationScoped
public class LaneStore {
    /** The right to send one message. A later claim has a higher token, and voids this one. */
    public record Claim(String destination, long fencingToken, int failuresInARow) {}

    /** The destinations that have deliveries, and are neither claimed nor made to wait. */
    public Uni<List<String>> due(Instant now, int limit) {
        return Sql.selectNative(
                String.class,
                "SELECT d.destination FROM (SELECT DISTINCT destination FROM delivery WHERE state = 'PENDING'"
                        + " AND (not_before IS NULL OR not_before <= ?1)) d"
                        + " LEFT JOIN delivery_lane l ON l.destination = d.destination"
                        + " WHERE l.destination IS NULL OR (l.due_at <= ?1 AND l.claimed_until <= ?1)"
                        + " ORDER BY l.due_at LIMIT " + limit,
                now);
    }

    public Uni<Optional<Claim>> claim(String destination, Instant now, Instant deadline) {
        return Sql.execute(
                        "INSERT INTO delivery_lane (destination, due_at, claimed_until, fencing_token, failures_in_a_row)"
                                + " VALUES (?1, ?2, ?2, 0, 0) ON DUPLICATE KEY UPDATE fencing_token = fencing_token",
                        destination,
                        now)
                .chain(() -> Sql.execute(
                        "UPDATE delivery_lane SET claimed_until = ?3, fencing_token = fencing_token + 1"
                                + " WHERE destination = ?1 AND due_at <= ?2 AND claimed_until <= ?2",
                        destination,
                        now,
                        deadline))
                .chain(claimed ->
                        claimed == 0 ? Uni.createFrom().item(Optional.<Claim>empty()) : currentClaim(destination));
    }

    /** Frees the lane until {@code dueAt}. False, with nothing changed, if another monitor has claimed it since. */
    public Uni<Boolean> release(Claim claim, Instant now, Instant dueAt, int failuresInARow) {
        return Sql.execute(
                        "UPDATE delivery_lane SET claimed_until = ?3, due_at = ?4, failures_in_a_row = ?5,"
                                + " fencing_token = fencing_token + 1 WHERE destination = ?1 AND fencing_token = ?2",
                        claim.destination(),
                        claim.fencingToken(),
                        now,
                        dueAt,
                        failuresInARow)
                .map(released -> released > 0);
    }

    /** Makes a claim last longer, unless it has been released or another monitor has claimed the lane since. */
    public Uni<Void> renew(Claim claim, Instant deadline) {
        return Sql.execute(
                        "UPDATE delivery_lane SET claimed_until = ?3 WHERE destination = ?1 AND fencing_token = ?2",
                        claim.destination(),
                        claim.fencingToken(),
                        deadline)
                .replaceWithVoid();
    }

    /** Ends a back-off, as when the channel has been repaired. */
    public Uni<Void> wake(String destination, Instant now) {
        return Sql.execute(
                        "UPDATE delivery_lane SET due_at = ?2, failures_in_a_row = 0 WHERE destination = ?1",
                        destination,
                        now)
                .replaceWithVoid();
    }

    private static Uni<Optional<Claim>> currentClaim(String destination) {
        return Sql.selectNative(
                        Object[].class,
                        "SELECT fencing_token, failures_in_a_row FROM delivery_lane WHERE destination = ?1",
                        destination)
                .map(rows -> rows.stream()
                        .findFirst()
                        .map(row ->
                                new Claim(destination, ((Number) row[0]).longValue(), ((Number) row[1]).intValue())));
    }
}
