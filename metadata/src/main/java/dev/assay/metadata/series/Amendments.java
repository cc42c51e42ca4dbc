package dev.assay.metadata.series;

import static dev.assay.metadata.result.ResultStates.FAILING;
import static java.util.Objects.requireNonNull;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.CheckStatusRow;
import dev.assay.metadata.result.DailyScores;
import dev.assay.metadata.result.ResultDetailRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.metadata.result.ResultStates;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/**
 * Stores what the results of one check and date have become, now that their history has changed. The caller holds the
 * lock on the dataset.
 */
@ApplicationScoped
public class Amendments {

    /** Who may hear of a changed verdict. */
    public enum Audience {
        /** A backfill is behind it. */
        NOBODY,
        /** A failure is told only for the check's newest date. */
        IF_NEWEST,
        ANYONE
    }

    /**
     * A new state or value makes new results, and the old ones stay as history. If only the expected range has moved,
     * the results are corrected where they are, since each new point of a series would else multiply its history.
     */
    public Uni<Void> amend(List<ResultRow> current, List<Result> judged, Audience audience, Instant now) {
        Map<String, ResultRow> stored = new HashMap<>();
        current.forEach(row -> stored.put(row.segment, row));
        List<ResultRow> rows = judged.stream()
                .map(result -> successor(current.get(0), result, now))
                .toList();
        boolean sameStates = rows.size() == current.size()
                && rows.stream()
                        .allMatch(row -> stored.containsKey(row.segment) && row.state == stored.get(row.segment).state);
        boolean sameValues = sameStates
                && rows.stream()
                        .allMatch(row ->
                                Objects.equals(row.resultValue, requireNonNull(stored.get(row.segment)).resultValue));
        return Panache.getSession().chain(session -> {
            Uni<Void> change = sameValues
                    ? correct(session, stored, rows, judged)
                    : session.find(CheckStatusRow.class, current.get(0).checkId)
                            .invoke(status -> tag(current, rows, status, sameStates, audience))
                            .call(() -> replace(session, current, rows, judged))
                            .invoke(status -> updateStatus(status, current, rows, now))
                            .chain(() -> rescore(current, rows));
            // Each query checks every entity that the session holds, and a backfill brings thousands.
            return change.call(session::flush)
                    .invoke(() -> Stream.concat(current.stream(), rows.stream())
                            .filter(session::contains)
                            .forEach(session::detach));
        });
    }

    private static Uni<Void> correct(
            Mutiny.Session session, Map<String, ResultRow> stored, List<ResultRow> rows, List<Result> judged) {
        return Steps.forEachIndexed(rows, (row, index) -> {
            ResultRow old = requireNonNull(stored.get(row.segment));
            if (old.reason.equals(row.reason)
                    && old.checkAttribute.equals(row.checkAttribute)
                    && old.isExpected == row.isExpected
                    && Objects.equals(old.expectedLower, row.expectedLower)
                    && Objects.equals(old.expectedUpper, row.expectedUpper)) {
                return Steps.done();
            }
            old.setVerdict(judged.get(index));
            return session.find(ResultDetailRow.class, old.id)
                    .onItem()
                    .ifNotNull()
                    .call(detail -> {
                        detail.detail = detail(judged.get(index), detail);
                        return session.flush().invoke(() -> session.detach(detail));
                    });
        });
    }

    private static Uni<Void> replace(
            Mutiny.Session session, List<ResultRow> current, List<ResultRow> rows, List<Result> judged) {
        Map<String, Long> oldIds = new HashMap<>();
        for (ResultRow old : current) {
            oldIds.put(old.segment, old.id);
            old.isCurrent = false;
            if (old.awaitsMonitor) {
                old.awaitsMonitor = false;
                old.alertTag = FAILING.contains(old.state) ? Result.AlertTag.SUPPRESSED : Result.AlertTag.NONE;
            }
        }
        return Sql.select(ResultDetailRow.class, "from ResultDetailRow where resultId in ?1", oldIds.values())
                .invoke(details -> details.forEach(session::detach))
                .call(() -> Steps.forEach(rows, session::persist))
                .chain(details -> {
                    Map<Long, ResultDetailRow> byResult = new HashMap<>();
                    details.forEach(detail -> byResult.put(detail.resultId, detail));
                    List<List<@Nullable Object>> inserts = new ArrayList<>();
                    for (int index = 0; index < rows.size(); index++) {
                        ResultDetailRow old = byResult.get(oldIds.get(rows.get(index).segment));
                        inserts.add(Arrays.asList(
                                rows.get(index).id,
                                details.isEmpty() ? null : details.get(0).statementId,
                                detail(judged.get(index), old)));
                    }
                    return Sql.insertAll("INSERT INTO result_detail (result_id, statement_id, detail)", inserts, "");
                });
    }

    /** A detail that was judged anew, with what only the worker could know taken from {@code measured}. */
    public static ResultDetail withFindings(ResultDetail judged, ResultDetail measured) {
        ResultDetail.Builder detail =
                judged.toBuilder().setSql(measured.getSql()).setFailedRowsSql(measured.getFailedRowsSql());
        if (measured.hasArrivals()) {
            detail.setArrivals(measured.getArrivals());
        }
        if (measured.hasSample()) {
            detail.setSample(measured.getSample());
        }
        return detail.build();
    }

    private static byte[] detail(Result judged, @Nullable ResultDetailRow stored) {
        return (stored == null
                        ? judged.getDetail()
                        : withFindings(judged.getDetail(), Messages.read(ResultDetail.parser(), stored.detail)))
                .toByteArray();
    }

    private static void tag(
            List<ResultRow> current,
            List<ResultRow> rows,
            @Nullable CheckStatusRow status,
            boolean sameStates,
            Audience audience) {
        // An alert that no monitor has taken yet passes to the new results.
        boolean wasWaiting = current.stream().anyMatch(old -> old.awaitsMonitor);
        boolean isNews = !sameStates && audience != Audience.NOBODY;
        boolean tellFailure = wasWaiting || (isNews && (audience == Audience.ANYONE || isStatusOf(status, current)));
        // The monitor takes passes without a failure beside them for a recovery.
        boolean tellPass = tellFailure || (isNews && rows.stream().noneMatch(row -> FAILING.contains(row.state)));
        boolean mayRecover = wasWaiting
                || isStatusOf(status, current)
                || current.stream().anyMatch(old -> FAILING.contains(old.state));
        for (ResultRow row : rows) {
            boolean failing = FAILING.contains(row.state);
            row.awaitsMonitor = failing ? tellFailure : row.state == Result.State.PASS && tellPass && mayRecover;
            Result.AlertTag untold = failing ? Result.AlertTag.SUPPRESSED : Result.AlertTag.NONE;
            row.alertTag = row.awaitsMonitor ? Result.AlertTag.PENDING : untold;
        }
    }

    private static boolean isStatusOf(@Nullable CheckStatusRow status, List<ResultRow> results) {
        return status != null && status.executionDate.equals(results.get(0).executionDate);
    }

    private static void updateStatus(
            @Nullable CheckStatusRow status, List<ResultRow> current, List<ResultRow> rows, Instant now) {
        if (status != null && isStatusOf(status, current)) {
            ResultRow worst = ResultStates.worst(rows);
            status.resultId = worst.id;
            status.state = worst.state;
            status.resultValue = worst.resultValue;
            status.runAt = now;
        }
    }

    private static Uni<Void> rescore(List<ResultRow> current, List<ResultRow> rows) {
        DailyScores scores = new DailyScores();
        current.forEach(scores::subtract);
        rows.forEach(scores::add);
        return scores.write();
    }

    private static ResultRow successor(ResultRow old, Result judged, Instant now) {
        ResultRow row = new ResultRow();
        row.taskId = old.taskId;
        row.runId = old.runId;
        row.datasetId = old.datasetId;
        row.checkId = old.checkId;
        row.executionDate = old.executionDate;
        row.isCurrent = true;
        row.weight = old.weight;
        row.dimension = old.dimension;
        row.owner = old.owner;
        row.alertList = old.alertList;
        row.createdAt = now;
        row.setVerdict(judged);
        return row;
    }
}
