package dev.assay.master.partition;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.partition.ChangeSignal;
import dev.assay.engine.partition.Fingerprint;
import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.PartitionMessages;
import dev.assay.engine.partition.Span;
import dev.assay.master.catalog.DatasetMessages;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.partition.SweepRow;
import dev.assay.metadata.partition.SweepStore;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.QueueRank;
import dev.assay.v1.Partition;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.Sweep;
import dev.assay.v1.SweepJob;
import dev.assay.v1.SweepOutput;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sweep's life, in the open transaction: it is queued, leased with what is known, and ends in decisions. */
@ApplicationScoped
public class Sweeps {
    private static final int MAX_WATCHED_OLDER = 5000;
    private static final int MAX_PENDING_OLDER = 250;
    private static final int MAX_ERROR = 2000;

    private final SweepStore sweeps;
    private final PartitionStore partitions;
    private final DatasetStore datasets;
    private final JobQueue jobs;
    private final Ledgers ledgers;
    private final Clock clock;
    private final Losses losses;

    Sweeps(
            SweepStore sweeps,
            PartitionStore partitions,
            DatasetStore datasets,
            JobQueue jobs,
            Ledgers ledgers,
            Clock clock,
            Losses losses) {
        this.losses = losses;
        this.sweeps = sweeps;
        this.partitions = partitions;
        this.datasets = datasets;
        this.jobs = jobs;
        this.ledgers = ledgers;
        this.clock = clock;
    }

    /**
     * Queues a sweep of a locked dataset, unless one that does the same still waits, and returns its id.
     *
     * @param windowStart a time before the lookback from which to expect partitions
     */
    public Uni<Long> add(DatasetRow dataset, Optional<Instant> windowStart) {
        return sweeps.waiting(dataset.id).chain(waiting -> {
            if (waiting.isPresent() && windowStart.isEmpty()) {
                return Uni.createFrom().item(waiting.get());
            }
            SweepRow sweep = new SweepRow();
            sweep.datasetId = dataset.id;
            sweep.state = Sweep.State.QUEUED;
            sweep.windowStart = windowStart.orElse(null);
            return jobs.addSweep(dataset.dataSourceId, QueueRank.ordinary(clock.instant(), 1))
                    .invoke(jobId -> sweep.jobId = jobId)
                    .chain(() -> partitions.lastRevision(dataset.id))
                    .invoke(revision -> sweep.startRevision = revision)
                    .chain(() -> sweeps.persist(sweep))
                    .call(() -> sweeps.prune(dataset.id))
                    .map(stored -> stored.id);
        });
    }

    /** What a worker needs for a sweep's job. Empty if the sweep is no longer wanted. */
    public Uni<Optional<SweepJob>> start(long jobId) {
        return sweeps.ofJob(jobId)
                .chain(found -> found.isEmpty()
                        ? Uni.createFrom().item(Optional.empty())
                        : datasets.findById(found.get().datasetId)
                                .chain(dataset -> dataset == null || dataset.partitioning == null
                                        ? Uni.createFrom().item(Optional.empty())
                                        : start(found.get(), dataset).map(Optional::of)));
    }

    /** Compares what a sweep read with the partition table, and does what follows. */
    public Uni<Void> finish(long jobId, SweepOutput output) {
        return locked(jobId, (sweep, dataset) -> {
            Map<Span, Fingerprint> found = PartitionMessages.read(
                    output.getFingerprintsList(), Expectations.of(dataset).grid());
            Ledger.SweepStart start = new Ledger.SweepStart(
                    requireNonNull(sweep.startedAt), requireNonNull(sweep.windowStart), sweep.startRevision);
            sweep.mark = output.getMark();
            Sweep.Builder report = Sweep.newBuilder()
                    .setSignal(output.getSignal())
                    .setWatchesOlder(output.getWatchesOlder())
                    .setStrayRows(output.getStrayRows());
            return ledgers.open(dataset, found.keySet())
                    .chain(open -> decide(open, start, found, report))
                    .invoke(() -> end(sweep, Sweep.State.SUCCESS, report));
        });
    }

    public Uni<Void> fail(long jobId, Problem problem) {
        return locked(jobId, (sweep, dataset) -> {
            end(sweep, Sweep.State.FAILED, Sweep.newBuilder().setError(Texts.cut(problem.getMessage(), MAX_ERROR)));
            return ledgers.open(dataset, List.of()).chain(open -> losses.reportFailure(open, problem));
        });
    }

    private Uni<SweepJob> start(SweepRow sweep, DatasetRow dataset) {
        Expectations expectations = Expectations.of(dataset);
        Instant now = clock.instant();
        Instant lookbackStart = expectations.lookbackStart(now);
        Instant windowStart = sweep.windowStart == null || lookbackStart.isBefore(sweep.windowStart)
                ? lookbackStart
                : sweep.windowStart;
        List<Span> window = expectations.endingBetween(windowStart, now, PartitioningForm.MAX_LOOKBACK);
        sweep.state = Sweep.State.RUNNING;
        sweep.startedAt = now;
        sweep.windowStart = window.get(0).start();
        SweepJob.Builder job =
                SweepJob.newBuilder().setDataset(DatasetMessages.brief(dataset)).setNow(Times.timestamp(now));
        // The mark is read first, so that it is not newer than the rows.
        return sweeps.latest(dataset.id, List.of(Sweep.State.SUCCESS))
                .invoke(last -> last.ifPresent(earlier -> job.setMark(earlier.mark)))
                .chain(() -> partitions.newest(dataset.id, window.size() + MAX_WATCHED_OLDER))
                .map(rows -> {
                    ChangeSignal.Question question = question(expectations.grid(), window, rows, job.getMark(), now);
                    question.wanted().forEach(span -> job.addWanted(Times.timestamp(span.start())));
                    question.known().forEach((span, known) -> job.addKnown(PartitionMessages.write(span, known)));
                    return job.build();
                });
    }

    /** Asks for the window, for later partitions that were run, and for the newest of the older ones that are pending. */
    static ChangeSignal.Question question(
            Grid grid, List<Span> window, List<PartitionRow> newestFirst, String mark, Instant now) {
        Set<Span> wanted = new TreeSet<>(window);
        Map<Span, Fingerprint> known = new TreeMap<>();
        for (PartitionRow row : newestFirst) {
            Span span = grid.holding(requireNonNull(row.executionDate));
            boolean isLater = span.compareTo(window.get(window.size() - 1)) > 0;
            if (isLater || (Ledger.isPending(row) && wanted.size() < window.size() + MAX_PENDING_OLDER)) {
                wanted.add(span);
            }
            Ledger.lastSeen(row).ifPresent(seen -> known.put(span, seen));
        }
        return new ChangeSignal.Question(List.copyOf(wanted), known, mark, now);
    }

    private Uni<Void> decide(
            Ledgers.Open open, Ledger.SweepStart start, Map<Span, Fingerprint> found, Sweep.Builder report) {
        Ledger ledger = open.ledger();
        Set<Long> runIds = new TreeSet<>();
        return runsUnderWay(ledger, found)
                .invoke(running -> {
                    ledger.swept(start, found, running);
                    ledger.touched().stream()
                            .filter(row -> !row.isProcessed && running.contains(row.runId))
                            .forEach(row -> runIds.add(row.runId));
                })
                .chain(() -> partitions.arrivalResults(open.dataset().id, Result.State.FAIL, start.windowStart()))
                .invoke(reported -> found.keySet().stream()
                        .filter(span -> !span.start().isBefore(start.windowStart()))
                        .filter(span -> ledger.find(span)
                                .filter(row -> row.state == Partition.State.MISSING)
                                .isPresent())
                        .forEach(span -> {
                            // A loss is one result however long it lasts, unless someone has deleted that.
                            Long runId = reported.get(span.start());
                            if (runId == null) {
                                ledger.findings().lost().add(span);
                            } else {
                                runIds.add(runId);
                            }
                            report.setMissingCount(report.getMissingCount() + 1);
                        }))
                .chain(() -> ledgers.commit(open))
                .call(() -> losses.reportSuccess(open))
                .invoke(made -> {
                    runIds.addAll(made);
                    report.addAllRunIds(runIds)
                            .setChangedCount(ledger.findings().toCheck().size());
                })
                .replaceWithVoid();
    }

    // A backfill waits behind all other work and pages nobody, so it does not stand in for a changed partition's
    // re-check.
    private Uni<Set<Long>> runsUnderWay(Ledger ledger, Map<Span, Fingerprint> found) {
        List<Long> ofChanged = new ArrayList<>();
        List<Long> ofOthers = new ArrayList<>();
        found.forEach((span, now) -> ledger.find(span)
                .filter(row -> row.runId != 0)
                .ifPresent(row -> (row.checkedData == null || row.checkedData.equals(now.identity())
                                ? ofOthers
                                : ofChanged)
                        .add(row.runId)));
        return partitions
                .underWay(ofOthers, true)
                .chain(some -> partitions
                        .underWay(ofChanged, false)
                        .map(more -> Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet())));
    }

    private void end(SweepRow sweep, Sweep.State state, Sweep.Builder report) {
        sweep.state = state;
        sweep.report =
                report.setEndTime(Times.timestamp(clock.instant())).build().toByteArray();
    }

    // A change of the partitioning deletes the dataset's sweeps, so one that is found under the lock still fits.
    private Uni<Void> locked(long jobId, BiFunction<SweepRow, DatasetRow, Uni<Void>> step) {
        return sweeps.datasetIdOfJob(jobId)
                .chain(datasetId -> datasetId.isEmpty()
                        ? Steps.done()
                        : datasets.findById(datasetId.get(), LockModeType.PESSIMISTIC_WRITE)
                                .chain(dataset -> sweeps.ofJob(jobId)
                                        .chain(sweep -> sweep.map(found -> step.apply(found, dataset))
                                                .orElseGet(Steps::done))));
    }
}
