package dev.assay.metadata.queue;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Locking;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Values;
import dev.assay.v1.JobOutput;
import dev.assay.v1.LeaseKey;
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
import java.util.function.Function;
import java.util.stream.Collectors;

/** The queue. Every deadline is on the database's clock, so masters need not agree on the time. */
@ApplicationScoped
public class JobQueue implements PanacheRepository<JobRow> {
    // The index begins with the state.
    private static final String OF_SOURCE = " WHERE state IN ('QUEUED', 'LEASED') AND data_source_id = ?1";
    private static final String INSERT =
            "INSERT INTO job (kind, data_source_id, run_id, sealed_job, queue_rank, state, due_at, fencing_token, last_sequence, failed_tries, connections, worker_name) ";
    private static final String BY_ID = "SELECT id FROM job FORCE INDEX (PRIMARY)";
    private static final String FRESH = "'QUEUED', UTC_TIMESTAMP(6), 0, 0, 0, 0, ''";

    public Uni<Void> addRuns(List<NewRun> runs) {
        return Bulk.insert(
                INSERT,
                runs.stream()
                        .map(run -> Values.of(
                                JobKind.RUN,
                                run.sourceId(),
                                run.runId(),
                                null,
                                run.rank(),
                                JobState.QUEUED,
                                Values.DATABASE_TIME,
                                0,
                                0,
                                0,
                                0,
                                ""))
                        .toList(),
                "");
    }

    /** Queues a scan, unless the source still has one. The caller holds the source's lock. */
    public Uni<Void> addScan(long sourceId, long rank) {
        return scansOf(sourceId)
                .call(waiting -> !waiting.isEmpty()
                        ? Steps.done()
                        : Sql.execute(INSERT + "VALUES ('SCAN', ?1, NULL, NULL, ?2, " + FRESH + ")", sourceId, rank))
                .replaceWithVoid();
    }

    /** Returns the job's id. */
    public Uni<Long> addSweep(long sourceId, long rank) {
        return Sql.execute(INSERT + "VALUES ('SWEEP', ?1, NULL, NULL, ?2, " + FRESH + ")", sourceId, rank)
                .chain(() -> Sql.selectNative(Long.class, "SELECT CAST(LAST_INSERT_ID() AS SIGNED)"))
                .map(ids -> ids.get(0));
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

    /** Locks jobs whose lease has run out, and finished ones that nobody took. */
    public Uni<List<JobRow>> lockOverdue(JobState state, int limit) {
        String overdue = " WHERE state = " + Values.once(state) + " AND due_at < UTC_TIMESTAMP(6)";
        // Found without locks, which would keep heartbeats from all the leases that are looked at.
        return Bulk.select(
                        "SELECT id FROM job FORCE INDEX (by_source)" + overdue + " LIMIT " + limit, Columns::nextLong)
                .chain(ids ->
                        Bulk.select(BY_ID + overdue + " AND id IN :ids FOR UPDATE SKIP LOCKED", ids, Columns::nextLong))
                .chain(this::inOrder);
    }

    public Uni<Optional<JobRow>> lock(long id) {
        return findById(id, LockModeType.PESSIMISTIC_WRITE).map(Optional::ofNullable);
    }

    /** Those of the jobs that are still in the queue, by id. */
    public Uni<Map<Long, Progress>> progress(Collection<Long> ids, Locking locking) {
        return Bulk.select(
                        "SELECT id, COALESCE(run_id, 0), state = 'LEASED', fencing_token, last_sequence FROM job FORCE INDEX (PRIMARY) WHERE id IN :ids"
                                + locking.clause(),
                        ids,
                        row -> new Progress(
                                row.nextLong(), row.nextLong(), row.nextBoolean(), row.nextLong(), row.nextInt()))
                .map(jobs -> jobs.stream().collect(Collectors.toMap(Progress::jobId, Function.identity())));
    }

    /** Notes the last report that was taken for each job, and extends its lease. */
    public Uni<Void> advance(Map<Long, Integer> sequenceByJob, Duration duration) {
        return Bulk.update(
                "job",
                "due_at = " + after(duration) + ", ",
                List.of("last_sequence"),
                sequenceByJob.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, job -> Values.of(job.getValue()))));
    }

    public Uni<Void> setDueAfter(Collection<Long> ids, Duration delay) {
        return Bulk.execute("UPDATE job FORCE INDEX (PRIMARY) SET due_at = " + after(delay) + " WHERE id IN", ids);
    }

    public Uni<Void> remove(long id) {
        return removeAll(List.of(id));
    }

    public Uni<Void> removeAll(Collection<Long> ids) {
        // Without the hint, a short queue would be read whole, with a wait for each row that is locked.
        return Bulk.execute("DELETE job FROM job FORCE INDEX (PRIMARY) WHERE id IN", ids);
    }

    /** Drops the jobs of sources that have been deleted, which no claim looks at. */
    public Uni<Void> removeOrphans() {
        return Bulk.select(
                        "SELECT id FROM job j WHERE state = 'QUEUED' AND kind <> 'AWAITED' AND NOT EXISTS (SELECT 1 FROM data_source s WHERE s.id = j.data_source_id)",
                        Columns::nextLong)
                .chain(this::removeAll);
    }

    /** Whoever holds one of these leases hears of it at the next heartbeat. */
    public Uni<Void> removeRuns(Collection<Long> runIds) {
        return Bulk.select("SELECT id FROM job WHERE run_id IN :ids", runIds, Columns::nextLong)
                .chain(this::removeAll);
    }

    public Uni<Void> removeScan(long sourceId) {
        return scansOf(sourceId).chain(this::removeAll);
    }

    public Uni<List<Long>> runsOfSource(long sourceId) {
        return Sql.selectNative(Long.class, "SELECT run_id FROM job" + OF_SOURCE + " AND run_id IS NOT NULL", sourceId);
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

    static String after(Duration delay) {
        return "UTC_TIMESTAMP(6) + INTERVAL " + TimeUnit.MICROSECONDS.convert(delay) + " MICROSECOND";
    }

    private static Uni<List<Long>> scansOf(long sourceId) {
        return Sql.selectNative(Long.class, "SELECT id FROM job" + OF_SOURCE + " AND kind = 'SCAN'", sourceId);
    }

    private Uni<List<JobRow>> inOrder(List<Long> ids) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : getSession().chain(session -> session.find(JobRow.class, ids.toArray()));
    }

    /** A run to queue. */
    public record NewRun(long sourceId, long runId, long rank) {}

    /** How far a job has come. {@code runId} is zero unless it is a run. */
    public record Progress(long jobId, long runId, boolean isLeased, long fencingToken, int lastSequence) {
        public boolean isHeldWith(LeaseKey key) {
            return isLeased && fencingToken == key.getFencingToken();
        }
    }
}
