package dev.assay.metadata.result;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.run.TaskRow;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Run;
import dev.assay.v1.Task;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One batch of a run's results, on its way into the database. */
final class Checkpoint {
    private static final List<Result.State> WORST_LAST =
            List.of(Result.State.SKIPPED, Result.State.PASS, Result.State.WARN, Result.State.ERROR, Result.State.FAIL);

    private final RunRow run;
    private final Instant now;
    private final Map<Long, List<ResultRow>> currentByCheck;
    private final Map<Long, CheckStatusRow> statusByCheck;
    private final Set<Long> checksWithIncident;
    private final DailyScores scores = new DailyScores();
    private final Map<String, Long> statementIds = new HashMap<>();
    private final List<Object> newRows = new ArrayList<>();

    Checkpoint(
            RunRow run,
            Instant now,
            Map<Long, List<ResultRow>> currentByCheck,
            Map<Long, CheckStatusRow> statusByCheck,
            Set<Long> checksWithIncident) {
        this.run = run;
        this.now = now;
        this.currentByCheck = currentByCheck;
        this.statusByCheck = statusByCheck;
        this.checksWithIncident = checksWithIncident;
    }

    Uni<Void> add(ResultWriter.TaskResults outcome) {
        TaskRow task = outcome.open().task();
        List<ResultRow> earlier = currentByCheck.getOrDefault(task.checkId, List.of());
        // Two runs of one date can end in either order; the one queued later is the current one.
        boolean isCurrent = earlier.stream().allMatch(result -> result.taskId < task.id);
        if (isCurrent) {
            earlier.forEach(result -> result.isCurrent = false);
            earlier.forEach(scores::subtract);
        }
        CheckStatusRow status = statusByCheck.get(task.checkId);
        // By the interval's end, since the first run of a lengthened schedule starts before the last of the old one.
        boolean isNewest = isCurrent && (status == null || status.executionDate.isBefore(run.intervalEnd));
        // A failure that a backfill has overtaken must still be told, since the backfill tells nobody.
        boolean isNews =
                isCurrent || earlier.stream().anyMatch(result -> result.alertTag == Result.AlertTag.SUPPRESSED);
        // The status covers a failure that no monitor has made an incident of yet.
        boolean mayEndIncident = isNewest
                && (checksWithIncident.contains(task.checkId) || (status != null && status.state != Result.State.PASS));
        return Steps.map(
                        outcome.results(),
                        result -> insert(
                                outcome.open(), result, isCurrent, alertTag(result.getState(), isNews, mayEndIncident)))
                .invoke(rows -> {
                    end(task, rows);
                    if (isNewest) {
                        setStatus(
                                status,
                                Collections.max(rows, Comparator.comparing(row -> WORST_LAST.indexOf(row.state))));
                    }
                })
                .replaceWithVoid();
    }

    Uni<Void> finish() {
        return Panache.getSession()
                .chain(session -> session.persistAll(newRows.toArray()))
                .chain(() -> scores.write(run));
    }

    private Result.AlertTag alertTag(Result.State state, boolean isNews, boolean mayEndIncident) {
        boolean isBackfill = run.triggerKind == Run.Trigger.BACKFILL;
        return switch (state) {
            case WARN, FAIL, ERROR -> isBackfill || !isNews ? Result.AlertTag.SUPPRESSED : Result.AlertTag.PENDING;
            case PASS -> mayEndIncident && !isBackfill ? Result.AlertTag.PENDING : Result.AlertTag.NONE;
            case SKIPPED, STATE_UNSPECIFIED, UNRECOGNIZED -> Result.AlertTag.NONE;
        };
    }

    private Uni<ResultRow> insert(OpenTask open, Result result, boolean isCurrent, Result.AlertTag alertTag) {
        ResultRow row = new ResultRow();
        row.taskId = open.task().id;
        row.runId = run.id;
        row.datasetId = run.datasetId;
        row.checkId = open.task().checkId;
        row.executionDate = run.executionDate;
        row.isCurrent = isCurrent;
        row.weight = open.check().weight;
        row.dimension = open.check().dimension;
        row.owner = open.check().owner;
        row.alertList = open.check().alertList;
        row.setVerdict(result);
        row.alertTag = alertTag;
        row.awaitsMonitor = alertTag == Result.AlertTag.PENDING;
        row.createdAt = now;
        if (isCurrent) {
            scores.add(row);
        }
        return persist(row)
                .call(() -> storeStatement(result.getDetail().getSql()))
                .invoke(() -> addDetail(row, result.getDetail()));
    }

    private Uni<?> storeStatement(String sql) {
        if (sql.isEmpty() || statementIds.containsKey(sql)) {
            return Steps.done();
        }
        StatementRow statement = new StatementRow();
        statement.runId = run.id;
        statement.sqlText = sql;
        return persist(statement).invoke(() -> statementIds.put(sql, statement.id));
    }

    private void addDetail(ResultRow result, ResultDetail detail) {
        ResultDetailRow row = new ResultDetailRow();
        row.resultId = result.id;
        row.statementId = statementIds.get(detail.getSql());
        row.detail = detail.toBuilder().clearSql().clearCheckYml().build().toByteArray();
        newRows.add(row);
    }

    private void end(TaskRow task, List<ResultRow> results) {
        Optional<ResultRow> error =
                results.stream().filter(row -> row.state == Result.State.ERROR).findFirst();
        task.state = error.isPresent() ? Task.State.FAILED : Task.State.SUCCESS;
        task.error = error.map(row -> row.reason).orElse("");
        task.endDate = now;
    }

    private void setStatus(@Nullable CheckStatusRow stored, ResultRow worst) {
        CheckStatusRow status = stored == null ? new CheckStatusRow() : stored;
        status.checkId = worst.checkId;
        status.datasetId = worst.datasetId;
        status.resultId = worst.id;
        status.state = worst.state;
        status.resultValue = worst.resultValue;
        status.unit = worst.unit;
        status.executionDate = worst.executionDate;
        status.runAt = now;
        if (stored == null) {
            newRows.add(status);
        }
    }

    private static <T> Uni<T> persist(T row) {
        return Panache.getSession().chain(session -> session.persist(row)).replaceWith(row);
    }
}
