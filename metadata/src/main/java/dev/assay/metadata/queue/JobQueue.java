package dev.assay.metadata.queue;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.JobOutput;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The queue. Every deadline is on the database's clock, so masters need not agree on the time. */
@ApplicationScoped
public class JobQueue implements PanacheRepository<JobRow> {
    private static final String AFTER_DELAY = "UTC_TIMESTAMP(6) + INTERVAL ?2 MICROSECOND";
    private static final String INSERT =
            "INSERT INTO job (kind, data_source_id, run_id, sealed_job, queue_rank, state, due_at, fencing_token, last_sequence, failed_tries, connections, worker_name) ";
    private static final String FRESH = "'QUEUED', UTC_TIMESTAMP(6), 0, 0, 0, 0, ''";

    public Uni<Void> addRun(long sourceId, long runId, long rank) {
        return Sql.execute(INSERT + "VALUES ('RUN', ?1, ?2, NULL, ?3, " + FRESH + ")", sourceId, runId, rank)
                .replaceWithVoid();
    }

    /** Queues a scan, unless the source still has one. The caller holds the source's lock. */
    public Uni<Void> addScan(long sourceId, long rank) {
        return count("dataSourceId = ?1 and kind = ?2", sourceId, JobKind.SCAN)
                .call(waiting -> waiting > 0
                        ? Steps.done()
                        : Sql.execute(INSERT + "VALUES ('SCAN', ?1, NULL, NULL, ?2, " + FRESH + ")", sourceId, rank))
                .replaceWithVoid();
    }

    /** Returns the job's id. {@code sourceId} is zero for a source that is not saved. */
    public Uni<Long> addAwaited(long sourceId, byte[] sealedJob, long rank) {
        return Sql.execute(
                        INSERT + "VALUES ('AWAITED', NULLIF(?1, 0), NULL, ?2, ?3, " + FRESH + ")",
                        sourceId,
                        sealedJob,
                        rank)
                .chain(() -> Sql.selectNative(Long.class, "SELECT CAST(LAST_INSERT_ID() AS SIGNED)"))
                .map(ids -> ids.get(0));
    }

    /** Locks the first jobs that may start, passing over those that another master has locked. */
    public Uni<List<JobRow>> lockNext(int limit, Collection<Long> fullSourceIds) {
        // An empty list is no SQL, and no source has a negative id.
        Collection<Long> excluded = fullSourceIds.isEmpty() ? List.of(-1L) : fullSourceIds;
        return Sql.selectNative(Long.class, """
                SELECT id FROM job FORCE INDEX (claim_order)
                WHERE state = 'QUEUED' AND due_at <= UTC_TIMESTAMP(6) AND COALESCE(data_source_id, 0) NOT IN (?1)
                ORDER BY queue_rank, id LIMIT ?2 FOR UPDATE SKIP LOCKED""", excluded, limit).chain(this::inOrder);
    }

    /** Locks jobs whose lease has run out, and finished ones that nobody took. */
    public Uni<List<JobRow>> lockOverdue(JobState state, int limit) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT id FROM job WHERE state = ?1 AND due_at < UTC_TIMESTAMP(6) ORDER BY due_at LIMIT ?2 FOR UPDATE SKIP LOCKED",
                        state.name(),
                        limit)
                .chain(this::inOrder);
    }

    public Uni<Optional<JobRow>> lock(long id) {
        return findById(id, LockModeType.PESSIMISTIC_WRITE).map(Optional::ofNullable);
    }

    /** The fencing tokens of those of the jobs that are leased, by id. */
    public Uni<Map<Long, Long>> tokensOfLeased(Collection<Long> ids) {
        return tokensOfLeased(ids, "");
    }

    /** The same, less the jobs that another transaction is busy with. */
    public Uni<Map<Long, Long>> lockLeased(Collection<Long> ids) {
        return tokensOfLeased(ids, " FOR UPDATE SKIP LOCKED");
    }

    private static Uni<Map<Long, Long>> tokensOfLeased(Collection<Long> ids, String locking) {
        return ids.isEmpty()
                ? Uni.createFrom().item(Map.of())
                : Sql.selectNative(
                                Object[].class,
                                "SELECT id, fencing_token FROM job FORCE INDEX (PRIMARY) WHERE id IN (?1) AND state = 'LEASED'"
                                        + locking,
                                ids)
                        .map(rows ->
                                rows.stream().collect(Collectors.toMap(row -> (Long) row[0], row -> (Long) row[1])));
    }

    public Uni<Void> setDueAfter(Collection<Long> ids, Duration delay) {
        return ids.isEmpty()
                ? Steps.done()
                : Sql.execute(
                                "UPDATE job SET due_at = " + AFTER_DELAY + " WHERE id IN (?1)",
                                ids,
                                TimeUnit.MICROSECONDS.convert(delay))
                        .replaceWithVoid();
    }

    public Uni<Void> remove(long id) {
        return Sql.execute("DELETE FROM job WHERE id = ?1", id).replaceWithVoid();
    }

    /** Whoever holds one of these leases hears of it at the next heartbeat. */
    public Uni<Void> removeRuns(Collection<Long> runIds) {
        return runIds.isEmpty()
                ? Steps.done()
                : Sql.execute("DELETE FROM job WHERE run_id IN (?1)", runIds).replaceWithVoid();
    }

    public Uni<Void> removeScan(long sourceId) {
        return Sql.execute("DELETE FROM job WHERE data_source_id = ?1 AND kind = 'SCAN'", sourceId)
                .replaceWithVoid();
    }

    public Uni<List<Long>> runsOfSource(long sourceId) {
        return Sql.select(
                Long.class, "select runId from JobRow where dataSourceId = ?1 and runId is not null", sourceId);
    }

    public Uni<List<Long>> runsOfDataset(long datasetId) {
        return Sql.select(
                Long.class,
                "select r.id from JobRow j join RunRow r on r.id = j.runId where r.datasetId = ?1",
                datasetId);
    }

    public Uni<Void> addOutput(long jobId, JobOutput part) {
        JobOutputRow row = new JobOutputRow();
        row.jobId = jobId;
        row.output = part.toByteArray();
        return getSession().chain(session -> session.persist(row));
    }

    public Uni<JobOutput> output(long jobId) {
        return Sql.select(byte[].class, "select output from JobOutputRow where jobId = ?1 order by id", jobId)
                .map(parts -> {
                    JobOutput.Builder whole = JobOutput.newBuilder();
                    parts.forEach(part -> whole.mergeFrom(Messages.read(JobOutput.parser(), part)));
                    return whole.build();
                });
    }

    public Uni<Void> clearOutput(long jobId) {
        return Sql.execute("DELETE FROM job_output WHERE job_id = ?1", jobId).replaceWithVoid();
    }

    private Uni<List<JobRow>> inOrder(List<Long> ids) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : getSession().chain(session -> session.find(JobRow.class, ids.toArray()));
    }
}
