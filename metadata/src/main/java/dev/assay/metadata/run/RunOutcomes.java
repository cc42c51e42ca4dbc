package dev.assay.metadata.run;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** What runs found, as the quality gate needs it. */
public final class RunOutcomes {
    private RunOutcomes() {}

    /** The little of a result that a verdict rests on. */
    public record Finding(long resultId, long taskId, Result.State state) {}

    /** Also those that another run has replaced. Of one that was judged again by later history, the last version. */
    public static Uni<List<Finding>> findings(List<Long> runIds) {
        return Bulk.select(
                """
                SELECT r.id, r.task_id, r.state
                FROM (SELECT MAX(id) id FROM result FORCE INDEX (run_id) WHERE run_id IN :ids GROUP BY task_id, segment) latest
                STRAIGHT_JOIN result r ON r.id = latest.id""", runIds, row -> new Finding(row.nextLong(), row.nextLong(), Result.State.valueOf(row.nextText())));
    }

    /** The run's partition should have had rows, and had none. */
    public static Uni<Void> noteLackOfRows(long runId) {
        return Bulk.execute("INSERT IGNORE INTO run_without_rows (run_id) VALUES (" + runId + ")");
    }

    public static Uni<List<Long>> lackingRows(List<Long> runIds) {
        return Bulk.select("SELECT run_id FROM run_without_rows WHERE run_id IN :ids", runIds, Columns::nextLong);
    }
}
