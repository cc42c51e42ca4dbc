package dev.assay.metadata.result;

import static dev.assay.metadata.result.ResultStates.FAILING;

import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Run;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Decides what a batch of results changes. It does no I/O, and each result sees those added before it. */
final class Checkpoint {

    private final Instant now;
    private final Standing standing;
    private final List<NewResult> added = new ArrayList<>();
    private final List<Long> replacedIds = new ArrayList<>();
    private final Map<Long, ResultRow> newStatuses = new TreeMap<>();
    private final DailyScores scores = new DailyScores();

    Checkpoint(Instant now, Standing standing) {
        this.now = now;
        this.standing = standing;
    }

    void add(ResultWriter.TaskResults outcome) {
        OpenTask task = outcome.task();
        RunRow run = outcome.run();
        Standing.CheckDate date = new Standing.CheckDate(task.checkId(), run.executionDate);
        List<ResultRow> earlier = standing.current().getOrDefault(date, List.of());
        // Two runs of one date can end in either order; the one queued later is the current one.
        boolean isCurrent = earlier.stream().allMatch(result -> result.taskId < task.id());
        Standing.Status status = standing.statuses().get(task.checkId());
        // By the interval's end, since the first run of a lengthened schedule starts before the last of the old one.
        boolean isNewest =
                isCurrent && (status == null || status.executionDate().isBefore(run.intervalEnd));
        boolean isBackfill = run.triggerKind == Run.Trigger.BACKFILL;
        // A failure that a backfill has overtaken must still be told, since the backfill tells nobody.
        boolean tellsFailure = !isBackfill
                && (isCurrent || earlier.stream().anyMatch(result -> result.alertTag == Result.AlertTag.SUPPRESSED));
        // The status and the earlier results cover a failure that no monitor has made an incident of yet.
        boolean mayEndIncident = isNewest
                && !isBackfill
                && (standing.troubledChecks().contains(task.checkId())
                        || (status != null && status.state() != Result.State.PASS));
        boolean mayEndIncidentOfDate = isCurrent
                && (standing.troubledDates().contains(date) || earlier.stream().anyMatch(Checkpoint::isToldFailure));

        List<ResultRow> rows = new ArrayList<>();
        for (Result result : outcome.results()) {
            ResultRow row = row(run, task, result);
            row.isCurrent = isCurrent;
            row.alertTag = alertTag(row.state, tellsFailure, mayEndIncident || mayEndIncidentOfDate);
            row.awaitsMonitor = row.alertTag == Result.AlertTag.PENDING;
            rows.add(row);
            added.add(new NewResult(row, result.getDetail()));
        }
        if (isCurrent) {
            earlier.forEach(this::replace);
            rows.forEach(scores::add);
            standing.current().put(date, rows);
        }
        if (isNewest) {
            ResultRow worst = ResultStates.worst(rows);
            newStatuses.put(task.checkId(), worst);
            standing.statuses().put(task.checkId(), new Standing.Status(worst.state, worst.executionDate));
        }
    }

    List<NewResult> added() {
        return added;
    }

    /** The stored results that are no longer current. */
    List<Long> replacedIds() {
        return replacedIds;
    }

    /** The results that have become their checks' statuses. */
    Collection<ResultRow> newStatuses() {
        return newStatuses.values();
    }

    DailyScores scores() {
        return scores;
    }

    private void replace(ResultRow result) {
        result.isCurrent = false;
        scores.subtract(result);
        // One of this same batch has no id yet, and is inserted as history.
        if (result.id != 0) {
            replacedIds.add(result.id);
        }
    }

    private static boolean isToldFailure(ResultRow result) {
        return FAILING.contains(result.state) && result.alertTag != Result.AlertTag.SUPPRESSED;
    }

    private static Result.AlertTag alertTag(Result.State state, boolean tellsFailure, boolean tellsPass) {
        return switch (state) {
            case WARN, FAIL, ERROR -> tellsFailure ? Result.AlertTag.PENDING : Result.AlertTag.SUPPRESSED;
            case PASS -> tellsPass ? Result.AlertTag.PENDING : Result.AlertTag.NONE;
            case SKIPPED, STATE_UNSPECIFIED, UNRECOGNIZED -> Result.AlertTag.NONE;
        };
    }

    private ResultRow row(RunRow run, OpenTask task, Result result) {
        ResultRow row = new ResultRow();
        row.taskId = task.id();
        row.runId = run.id;
        row.datasetId = run.datasetId;
        row.checkId = task.checkId();
        row.executionDate = run.executionDate;
        row.weight = task.weight();
        row.dimension = task.dimension();
        row.owner = task.owner();
        row.alertList = task.alertList();
        row.createdAt = now;
        row.setVerdict(result);
        return row;
    }

    /** A result to insert, with its bulky part. */
    record NewResult(ResultRow row, ResultDetail detail) {}
}
