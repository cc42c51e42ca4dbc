package dev.assay.monitor.message;

import dev.assay.v1.Result;
import dev.assay.v1.Unit;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * All that a channel may tell of one result. The texts are as users and their servers wrote them, so each channel makes
 * them safe for its own markup.
 *
 * @param state a pass is a recovery
 * @param executionDate in the dataset's time zone
 */
public record Alert(
        String idempotencyKey,
        long resultId,
        @Nullable Long incidentId,
        String datasetName,
        String checkName,
        String segment,
        Result.State state,
        @Nullable Double value,
        Unit unit,
        String threshold,
        String reason,
        ZonedDateTime executionDate,
        String owner,
        String link) {
    public boolean isRecovery() {
        return state == Result.State.PASS;
    }
}
