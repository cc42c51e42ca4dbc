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
    private static final String UNFINISHED_RUNS =
            "SELECT r.dataset_id FROM job j STRAIGHT_JOIN run r ON r.id = j.run_id WHERE r.created_at <= ?1";

    /** Those with a run from before {@code cutoff}, if no worker has been heard from in {@code silence}. */
    public Uni<Set<Long>> withoutWorker(Instant cutoff, Duration silence) {
        return Sql.selectNative(
                        Long.class,
                        UNFINISHED_RUNS + " AND NOT EXISTS (SELECT 1 FROM worker w"
                                + " WHERE w.last_seen_at >= UTC_TIMESTAMP(6) - INTERVAL ?2 SECOND) GROUP BY r.dataset_id",
                        cutoff,
                        silence.toSeconds())
                .map(Set::copyOf);
    }

    /** Those with a run, backfills aside, that was due by {@code cutoff} and has not ended or was never queued. */
    public Uni<Set<Long>> overdue(Instant cutoff) {
        return Sql.selectNative(
                        Long.class,
                        UNFINISHED_RUNS + " AND r.trigger_kind <> 'BACKFILL' UNION SELECT d.id FROM dataset d"
                                + " JOIN data_source s ON s.id = d.data_source_id WHERE d.next_run_at <= ?1 AND s.is_active"
                                + " AND EXISTS (SELECT 1 FROM dataset_check c WHERE c.dataset_id = d.id)",
                        cutoff)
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
