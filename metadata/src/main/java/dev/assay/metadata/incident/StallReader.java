package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Finds the datasets whose runs do not move. */
@ApplicationScoped
public class StallReader {
    // A sweep has no time of its own, but a queued job's is when it could have started, by the database's clock.
    private static final String WAITING = """
            SELECT r.dataset_id FROM job j STRAIGHT_JOIN run r ON r.id = j.run_id WHERE r.created_at <= ?1 AND %s
            UNION SELECT s.dataset_id FROM job j STRAIGHT_JOIN sweep s ON s.job_id = j.id
            WHERE j.state = 'QUEUED' AND j.run_id IS NULL AND j.due_at <= UTC_TIMESTAMP(6) - INTERVAL ?2 SECOND
            """;

    /** Those with a run or a sweep that is {@code patience} old, if no worker for its source was seen in that time. */
    public Uni<Set<Long>> withoutWorker(Duration patience, Instant now) {
        return Sql.selectNative(Long.class, """
                SELECT s.id FROM data_source s WHERE NOT EXISTS (SELECT 1 FROM worker w
                WHERE w.last_seen_at >= UTC_TIMESTAMP(6) - INTERVAL ?1 SECOND AND JSON_CONTAINS(w.labels, s.worker_labels))
                """, patience.toSeconds())
                .chain(sourceIds -> sourceIds.isEmpty()
                        ? Uni.createFrom().item(List.<Long>of())
                        : Sql.selectNative(
                                Long.class,
                                "SELECT d.id FROM (" + WAITING.replace("%s", "TRUE")
                                        + ") w JOIN dataset d ON d.id = w.dataset_id WHERE d.data_source_id IN (?3)",
                                now.minus(patience),
                                patience.toSeconds(),
                                sourceIds))
                .map(Set::copyOf);
    }

    /** Those with a run or a sweep, backfills aside, that was due {@code patience} ago, queued or not. */
    public Uni<Set<Long>> overdue(Duration patience, Instant now) {
        return Sql.selectNative(
                        Long.class,
                        WAITING.replace("%s", "r.trigger_kind <> 'BACKFILL'") + """
                UNION SELECT d.id FROM dataset d JOIN data_source s ON s.id = d.data_source_id
                WHERE d.next_run_at <= ?1 AND s.is_active AND EXISTS (SELECT 1 FROM dataset_check c WHERE c.dataset_id = d.id)
                """,
                        now.minus(patience),
                        patience.toSeconds())
                .map(Set::copyOf);
    }

    /** Those that lack a worker, or did at {@code time} or later. */
    public Uni<Set<Long>> withoutWorkerSince(Instant time) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT DISTINCT c.dataset_id FROM incident i JOIN incident_check a ON a.incident_id = i.id"
                                + " JOIN dataset_check c ON c.id = a.check_id"
                                + " WHERE i.kind = 'NO_WORKER' AND (i.resolved_at IS NULL OR i.resolved_at > ?1)",
                        time)
                .map(Set::copyOf);
    }

    public Uni<List<Long>> checksOf(Collection<Long> datasetIds) {
        return Sql.select(Long.class, "select id from CheckRow where datasetId in (?1)", datasetIds);
    }
}
