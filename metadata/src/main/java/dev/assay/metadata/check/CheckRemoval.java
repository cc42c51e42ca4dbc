package dev.assay.metadata.check;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.incident.OutageAlerts;
import dev.assay.metadata.result.DailyScores;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;

/** What the foreign keys cannot do when checks are deleted. Call it before they are. */
public final class CheckRemoval {
    private CheckRemoval() {}

    public static Uni<Void> beforeChecks(Collection<Long> ids) {
        return Bulk.select("SELECT id FROM dataset_check WHERE id IN :ids FOR UPDATE", ids, Columns::nextLong)
                .chain(CheckRemoval::release);
    }

    public static Uni<Void> beforeDataset(long id) {
        return lock("dataset_id = " + id).chain(CheckRemoval::release);
    }

    /** The alert of a source's outage goes with the source. */
    public static Uni<Void> beforeSource(long id) {
        return lock("dataset_id IN (SELECT id FROM dataset WHERE data_source_id = " + id + ")")
                .chain(DailyScores::withdraw);
    }

    private static Uni<Void> release(List<Long> checkIds) {
        return OutageAlerts.handOver(checkIds).chain(() -> DailyScores.withdraw(checkIds));
    }

    // Holds off new results, whose foreign key reads the check, and the monitors' intake.
    private static Uni<List<Long>> lock(String condition) {
        return Bulk.select("SELECT id FROM dataset_check WHERE " + condition + " FOR UPDATE", Columns::nextLong);
    }
}
