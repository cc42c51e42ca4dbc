package dev.assay.metadata.queue;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Values;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The statements of a claim. Each source has its own line in the queue, read in the order of one index: a computed order
 * would lock every row that it sorts. The id zero stands for the sources that are not saved.
 */
@ApplicationScoped
public class SourceQueues {
    /** The caps, by source, of the gates that no other master holds. Nobody else leases on those until the commit. */
    public Uni<Map<Long, Integer>> lockGates() {
        return Bulk.select(
                        "SELECT data_source_id, max_connections FROM source_gate FOR UPDATE SKIP LOCKED",
                        row -> Map.entry(row.nextLong(), row.nextInt()))
                .map(gates -> gates.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** What the leases of all masters hold. A cross check's other source appears with a connection and no job. */
    public Uni<List<Usage>> usage() {
        return Bulk.select(
                """
                SELECT COALESCE(data_source_id, 0), pool, queue_rank >= %1$d AS is_backfill, COUNT(*), SUM(connections)
                FROM job FORCE INDEX (by_source) WHERE state = 'LEASED' GROUP BY data_source_id, pool, is_backfill
                UNION ALL
                SELECT s.data_source_id, 0, j.queue_rank >= %1$d AS is_backfill, 0, COUNT(*)
                FROM job_source s STRAIGHT_JOIN job j ON j.id = s.job_id
                WHERE j.state = 'LEASED' GROUP BY s.data_source_id, is_backfill""".formatted(Lane.BACKFILL.start()),
                row -> new Usage(row.nextLong(), row.nextInt(), row.nextBoolean(), row.nextInt(), row.nextInt()));
    }

    /** The first job that may start in each source's line. It costs one look into the index for each source. */
    public Uni<List<Head>> heads(Collection<Long> fullSourceIds) {
        // The index gives the order. Asked for it, MySQL would read and sort each whole line.
        String first = "(SELECT queue_rank" + waiting("%s", fullSourceIds) + " LIMIT 1)";
        return Bulk.select(
                        "SELECT " + first.formatted("= s.id")
                                + ", id, worker_labels FROM data_source s UNION ALL SELECT "
                                + first.formatted("IS NULL") + ", 0, '[]'",
                        row -> row.skipNull()
                                ? Optional.<Head>empty()
                                : Optional.of(new Head(row.nextLong(), row.nextLong(), row.nextTexts())))
                .map(heads -> heads.stream().flatMap(Optional::stream).toList());
    }

    /** Locks the first jobs of each source, within one lane. */
    public Uni<List<QueuedJob>> lockFirst(List<Quota> quotas, Collection<Long> fullSourceIds) {
        if (quotas.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return Bulk.select(
                quotas.stream()
                        .map(quota ->
                                "(SELECT id, kind, COALESCE(data_source_id, 0), COALESCE(run_id, 0), queue_rank, fencing_token"
                                        + waiting(
                                                quota.sourceId() == 0 ? "IS NULL" : "= " + quota.sourceId(),
                                                fullSourceIds)
                                        + " AND queue_rank < " + quota.lane().end()
                                        + " ORDER BY queue_rank, id LIMIT " + quota.jobs() + " FOR UPDATE SKIP LOCKED)")
                        .collect(Collectors.joining(" UNION ALL ")),
                row -> new QueuedJob(
                        row.nextLong(),
                        JobKind.valueOf(row.nextText()),
                        row.nextLong(),
                        row.nextLong(),
                        row.nextLong(),
                        row.nextLong()));
    }

    /** Gives each job its next fencing token, and a deadline. */
    public Uni<Void> lease(List<Holding> holdings, Duration duration) {
        List<Holding> triedBefore = holdings.stream()
                .filter(holding -> holding.job().fencingToken() > 0)
                .toList();
        return Bulk.update(
                        "job",
                        "state = 'LEASED', fencing_token = fencing_token + 1, last_sequence = 0, blocked_by = 0, due_at = "
                                + JobQueue.after(duration) + ", ",
                        List.of("connections", "worker_name", "pool"),
                        holdings.stream()
                                .collect(Collectors.toMap(
                                        holding -> holding.job().id(),
                                        holding -> Values.of(
                                                holding.connections(), holding.workerName(), holding.pool()))))
                .chain(() -> Bulk.execute(
                        "DELETE FROM job_source WHERE job_id IN",
                        triedBefore.stream().map(holding -> holding.job().id()).toList()))
                .chain(() -> Bulk.insert(
                        "INSERT INTO job_source (job_id, data_source_id)",
                        holdings.stream()
                                .flatMap(holding -> holding.otherSourceIds().stream()
                                        .map(other -> Values.of(holding.job().id(), other)))
                                .toList(),
                        ""));
    }

    /** Lets the jobs behind these go first, for as long as the source that each of them needs is full. */
    public Uni<Void> block(Map<Long, Long> fullSourceByJob) {
        return Bulk.update(
                "job",
                "",
                List.of("blocked_by"),
                fullSourceByJob.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, job -> Values.of(job.getValue()))));
    }

    private static String waiting(String source, Collection<Long> fullSourceIds) {
        return " FROM job FORCE INDEX (by_source) WHERE state = 'QUEUED' AND data_source_id " + source
                + " AND due_at <= UTC_TIMESTAMP(6) AND blocked_by NOT IN " + Bulk.list(fullSourceIds);
    }

    /** The leases that one pool of workers holds on one source. */
    public record Usage(long sourceId, int pool, boolean isBackfill, int jobs, int connections) {}

    /** The front of a source's line, and the labels that the source asks of a worker. */
    public record Head(long rank, long sourceId, List<String> labels) {}

    /** How many jobs to take from a source. */
    public record Quota(long sourceId, Lane lane, int jobs) {}

    /** A job that this transaction has locked. {@code runId} is zero unless it is a run. */
    public record QueuedJob(long id, JobKind kind, long sourceId, long runId, long rank, long fencingToken) {}

    /** Who gets a job, and what it takes of the caps. */
    public record Holding(QueuedJob job, String workerName, int pool, int connections, List<Long> otherSourceIds) {}
}
