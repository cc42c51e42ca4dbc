package dev.assay.master.partition;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.partition.Fingerprint;
import dev.assay.engine.partition.Span;
import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.v1.Partition;
import dev.assay.v1.Run;
import dev.assay.v1.Task;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every decision about a dataset's partitions. It changes rows in memory, notes what must follow, and does no I/O.
 *
 * <p>A partition is processed once every check has a verdict on the data that was last seen. Sweeps and runs read at
 * their own pace, so a reading that may be older than the stored one never replaces it: it only casts doubt.
 */
final class Ledger {
    /** Equals the identity of no data. */
    private static final String MIXED = "?";

    private static final int MAX_FAILED_RUNS_OUTSIDE_LOOKBACK = 3;

    private final long datasetId;
    private final Expectations expectations;
    private final Set<Long> checkIds;
    private final long revision;
    private final Instant now;
    private final Map<String, PartitionRow> rows = new HashMap<>();
    private final Map<String, PartitionRow> touched = new TreeMap<>();
    private final Findings findings = new Findings(new TreeMap<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());

    /**
     * What must follow.
     *
     * @param toCheck the checks to run on each partition
     * @param lost newly missing
     * @param back no longer missing
     * @param changed with other data than was last seen
     */
    record Findings(Map<Span, Set<Long>> toCheck, Set<Span> lost, Set<Span> back, Set<Span> changed) {}

    /**
     * How things stood when a sweep began to read.
     *
     * @param windowStart the start of the oldest partition that it expects
     * @param revision the highest that the dataset's rows had when it was queued
     */
    record SweepStart(Instant time, Instant windowStart, long revision) {}

    /** {@code stored} has each row that the calls are about, and {@code lastRevision} is the dataset's highest. */
    Ledger(
            long datasetId,
            Expectations expectations,
            Set<Long> checkIds,
            Collection<PartitionRow> stored,
            long lastRevision,
            Instant now) {
        this.datasetId = datasetId;
        this.expectations = expectations;
        this.checkIds = checkIds;
        this.revision = lastRevision + 1;
        this.now = now;
        stored.forEach(row -> rows.put(row.partitionName, row));
    }

    Findings findings() {
        return findings;
    }

    /** The rows to save. */
    Collection<PartitionRow> touched() {
        return touched.values();
    }

    Optional<PartitionRow> find(Span partition) {
        return Optional.ofNullable(rows.get(expectations.grid().name(partition)));
    }

    /** The fingerprint that a signal may take for the last one read. */
    static Optional<Fingerprint> lastSeen(PartitionRow row) {
        return row.digest == null || row.isDoubtful ? Optional.empty() : Optional.of(fingerprint(row));
    }

    /** Whether each sweep must read it, even outside the lookback. */
    static boolean isPending(PartitionRow row) {
        return row.state == Partition.State.MISSING || row.isChased;
    }

    /** A run was queued. From now on it alone can settle the partition, since its results replace earlier runs'. */
    void queued(Span partition, long runId, Set<Long> runChecks, Run.Trigger trigger) {
        PartitionRow row = touch(partition);
        // Sweeps finish what this run leaves undone, unless that would queue history.
        row.isChased |= trigger != Run.Trigger.BACKFILL && (row.checkedData != null || runChecks.containsAll(checkIds));
        Set<Long> due = due(row);
        due.addAll(runChecks);
        setDue(row, due);
        row.runId = runId;
        row.runData = null;
        row.isSweptDuringRun = false;
    }

    /** A run reported outcomes. {@code tasks} has the state of each of its tasks, by check. */
    void reported(Span partition, long runId, Fingerprint before, boolean isSteady, Map<Long, Task.State> tasks) {
        if (find(partition).filter(row -> row.runId == runId).isEmpty()) {
            return;
        }
        PartitionRow row = touch(partition);
        // Two tries at a run may have read different data.
        String data = row.runData == null || row.runData.equals(before.identity()) ? before.identity() : MIXED;
        row.runData = data;
        if (tasks.containsValue(Task.State.QUEUED) || tasks.containsValue(Task.State.RUNNING)) {
            return;
        }
        Set<Long> due = data.equals(row.checkedData) ? due(row) : new TreeSet<>(checkIds);
        due.removeIf(check -> tasks.get(check) == Task.State.SUCCESS);
        setDue(row, due);
        row.checkedData = isSteady ? data : MIXED;
        row.failedRuns = tasks.containsValue(Task.State.FAILED) ? row.failedRuns + 1 : 0;
        row.processedAt = now;
        row.runId = 0;
        row.revision = revision;
        if (row.isSweptDuringRun && !fingerprint(row).isSameData(before)) {
            row.isDoubtful = true;
        } else {
            boolean isChanged = see(row, before);
            judge(partition, row, row.state == Partition.State.MISSING && row.rowCount == 0, isChanged);
        }
        row.isDoubtful |= MIXED.equals(row.checkedData);
        row.isChased = row.isDoubtful || (row.isChased && row.failedRuns < MAX_FAILED_RUNS_OUTSIDE_LOOKBACK);
        sumUp(row, false);
    }

    /** A sweep read fingerprints. {@code runsUnderWay} are those of the rows' runs that are queued or leased. */
    void swept(SweepStart start, Map<Span, Fingerprint> found, Set<Long> runsUnderWay) {
        found.forEach((partition, fingerprint) -> {
            boolean isRecent = !partition.start().isBefore(start.windowStart());
            boolean isOverdue = expectations.isOverdue(partition, start.time());
            if (find(partition).isPresent() || (isRecent && (fingerprint.rows() > 0 || isOverdue))) {
                PartitionRow row = touch(partition);
                boolean isRunning = runsUnderWay.contains(row.runId);
                boolean isOvertaken = row.revision > start.revision();
                boolean isChanged = false;
                if (isOvertaken && !fingerprint(row).isSameData(fingerprint)) {
                    row.isDoubtful = true;
                } else {
                    isChanged = see(row, fingerprint);
                }
                row.isSweptDuringRun |= isRunning;
                boolean isMissing =
                        row.rowCount == 0 && isOverdue && (isRecent || row.state == Partition.State.MISSING);
                // Old partitions are dropped on purpose every day, and that must page nobody.
                if (!isRecent && row.rowCount == 0 && !row.isDoubtful && row.checkedData != null) {
                    row.checkedData = Fingerprint.ABSENT.identity();
                    isChanged = false;
                }
                judge(partition, row, isMissing, isChanged);
                // A check that has only just broken, in the same trigger's run, waits for the next sweep.
                boolean resumes = (isRecent || row.isChased) && !(isOvertaken && row.failedRuns > 0);
                plan(partition, row, resumes, isRunning);
                sumUp(row, isRunning);
            }
        });
    }

    /** Takes a fingerprint for the latest, and says whether it shows a change. */
    private boolean see(PartitionRow row, Fingerprint seen) {
        boolean isFirst = row.digest == null;
        boolean isChanged = !isFirst && !fingerprint(row).isSameData(seen);
        if (isFirst || isChanged) {
            row.revision = revision;
            Instant guess = seen.rows() > 0 || isChanged ? now : null;
            row.lastUpdatedAt = seen.lastUpdated() == null ? guess : seen.lastUpdated();
        }
        row.rowCount = seen.rows();
        row.digest = seen.digest();
        row.mark = seen.mark();
        row.isDoubtful = false;
        return isChanged;
    }

    private void judge(Span partition, PartitionRow row, boolean isMissing, boolean isChanged) {
        boolean wasMissing = row.state == Partition.State.MISSING;
        if (isMissing != wasMissing) {
            (isMissing ? findings.lost() : findings.back()).add(partition);
            row.state = isMissing ? Partition.State.MISSING : Partition.State.CHANGED;
        }
        if (isChanged && !isMissing) {
            findings.changed().add(partition);
        }
    }

    private void plan(Span partition, PartitionRow row, boolean resumes, boolean isRunning) {
        String data = fingerprint(row).identity();
        boolean isStale =
                row.isDoubtful || (row.checkedData == null ? row.rowCount > 0 : !data.equals(row.checkedData));
        Set<Long> owed = isStale ? new TreeSet<>(checkIds) : resumes ? due(row) : Set.of();
        row.isChased |= isStale;
        if (isRunning) {
            return;
        }
        if (!owed.isEmpty()) {
            findings.toCheck().put(partition, owed);
        } else if (checkIds.isEmpty() || (row.checkedData == null && row.state != Partition.State.MISSING)) {
            row.checkedData = data;
        }
    }

    private void sumUp(PartitionRow row, boolean isRunning) {
        boolean owesNothing = isRunning ? row.failedRuns == 0 && row.isProcessed : due(row).isEmpty();
        row.isProcessed = row.state != Partition.State.MISSING
                && !row.isDoubtful
                && owesNothing
                && fingerprint(row).identity().equals(row.checkedData);
        row.isChased &= isRunning || !row.isProcessed;
        if (row.state != Partition.State.MISSING) {
            row.state = row.isProcessed ? Partition.State.OK : Partition.State.CHANGED;
        }
    }

    private PartitionRow touch(Span partition) {
        PartitionRow row = rows.computeIfAbsent(expectations.grid().name(partition), name -> {
            PartitionRow added = new PartitionRow();
            added.datasetId = datasetId;
            added.partitionName = name;
            added.executionDate = partition.start();
            added.state = Partition.State.CHANGED;
            return added;
        });
        touched.put(row.partitionName, row);
        return row;
    }

    private static Fingerprint fingerprint(PartitionRow row) {
        return new Fingerprint(row.rowCount, row.lastUpdatedAt, requireNonNullElse(row.digest, ""), row.mark);
    }

    private Set<Long> due(PartitionRow row) {
        return Stream.of(requireNonNullElse(row.dueChecks, "").split(",", -1))
                .filter(id -> !id.isEmpty())
                .map(Long::valueOf)
                .filter(checkIds::contains)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static void setDue(PartitionRow row, Set<Long> due) {
        row.dueChecks = due.stream().map(String::valueOf).collect(joining(","));
    }
}
