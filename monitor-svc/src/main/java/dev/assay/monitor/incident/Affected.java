package dev.assay.monitor.incident;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultRow;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A check that an incident is about.
 *
 * @param failures those of its latest task, the one to name first; none if it has not run
 * @param isNewcomer whether it has only now joined an incident of many checks
 */
record Affected(Subject subject, List<ResultRow> failures, boolean isNewcomer) {
    static Affected withoutResult(Subject subject) {
        return new Affected(subject, List.of(), false);
    }

    Optional<ResultRow> lead() {
        return failures.stream().findFirst();
    }

    /** One alert for all its failures. */
    Outgoing alert(String destination, @Nullable Long incidentId) {
        Outgoing alert = Outgoing.failure(destination, failures.get(0), incidentId);
        return Notes.segments(failures).map(alert::withNote).orElse(alert);
    }
}
