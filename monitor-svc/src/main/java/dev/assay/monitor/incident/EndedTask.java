package dev.assay.monitor.incident;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import java.util.List;
import java.util.Optional;

/**
 * A task whose results have reached the monitor.
 *
 * @param failures ranked by {@link Movers}
 * @param isNewest whether the check had no result of a later execution date
 * @param isUnreachable whether it failed because a source could not be reached
 */
record EndedTask(
        Subject subject,
        List<ResultRow> results,
        List<ResultRow> failures,
        Run.Trigger trigger,
        boolean isNewest,
        boolean isUnreachable) {

    boolean isBackfill() {
        return trigger == Run.Trigger.BACKFILL;
    }

    boolean isRecheck() {
        return trigger == Run.Trigger.SWEEP;
    }

    boolean isOfDate(IncidentRow incident) {
        return results.get(0).executionDate.equals(incident.executionDate);
    }

    Optional<ResultRow> pass() {
        return results.stream()
                .filter(result -> result.state == Result.State.PASS)
                .findFirst();
    }

    Affected affected() {
        return new Affected(subject, failures, false);
    }
}
