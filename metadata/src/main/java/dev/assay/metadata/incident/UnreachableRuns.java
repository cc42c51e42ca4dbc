package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements that tell an unreachable source from a broken check, and find when the source is back. */
public final class UnreachableRuns {
    // Shorter than a result's reason, which may have been cut.
    private static final int COMPARED_LENGTH = 1000;

    private UnreachableRuns() {}

    /** Notes why a run ends without results of its own, if the cause lies with its source as a whole. */
    public static Uni<Void> note(long runId, Problem problem) {
        if (problem.getReason() != Problem.Reason.SOURCE_UNREACHABLE
                && problem.getReason() != Problem.Reason.SOURCE_LOGIN_REFUSED) {
            return Steps.done();
        }
        return Sql.execute(
                        "INSERT INTO unreachable_run (run_id, reason) SELECT id, LEFT(?2, " + COMPARED_LENGTH
                                + ") FROM run WHERE id = ?1",
                        runId,
                        problem.getMessage())
                .replaceWithVoid();
    }

    /** The ids of those results that are errors because their source was unreachable. */
    public static Uni<Set<Long>> among(List<ResultRow> results) {
        List<Long> errors = results.stream()
                .filter(result -> result.state == Result.State.ERROR)
                .map(result -> result.id)
                .toList();
        if (errors.isEmpty()) {
            return Uni.createFrom().item(Set.of());
        }
        return Sql.selectNative(
                        Long.class,
                        "SELECT r.id FROM result r JOIN unreachable_run u ON u.run_id = r.run_id"
                                + " WHERE r.id IN (?1) AND LEFT(r.reason, " + COMPARED_LENGTH + ") = u.reason",
                        errors)
                .map(Set::copyOf);
    }

    /** A verdict from the source that came after {@code resultId}, once no error before it waits for a monitor. */
    public static Uni<Optional<Long>> verdictAfter(long sourceId, long resultId) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT r.id FROM dataset d JOIN result r ON r.dataset_id = d.id"
                                + " WHERE d.data_source_id = ?1 AND r.id > ?2 AND r.state <> 'ERROR' AND NOT EXISTS (SELECT 1"
                                + " FROM result w WHERE w.awaits_monitor = TRUE AND w.id < r.id AND w.state = 'ERROR')"
                                // A result that was judged again keeps its task, and took no query.
                                + " AND NOT EXISTS (SELECT 1 FROM result o WHERE o.check_id = r.check_id"
                                + " AND o.execution_date = r.execution_date AND o.task_id = r.task_id AND o.id <= ?2)"
                                // That dbt reaches the source does not show that workers do.
                                + " AND NOT EXISTS (SELECT 1 FROM run u WHERE u.id = r.run_id AND u.trigger_kind = 'DBT')"
                                + " LIMIT 1",
                        sourceId,
                        resultId)
                .map(ids -> ids.stream().findFirst());
    }
}
