package dev.assay.metadata.incident;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Steps;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Locale;

/**
 * An outage's alert is stored with the result of one of the checks that it holds up, and would be deleted with it.
 * Those who wait for it would then never be told.
 */
public final class OutageAlerts {
    private OutageAlerts() {}

    /** Moves the alerts from checks that are about to be deleted to another result that they cover, or to none. */
    public static Uni<Void> handOver(List<Long> checkIds) {
        return Bulk.select("""
                        SELECT DISTINCT d.result_id FROM incident i STRAIGHT_JOIN delivery d ON d.incident_id = i.id
                        WHERE i.kind = 'SOURCE_UNREACHABLE' AND d.check_id IN :ids""", checkIds, Columns::nextLong)
                .chain(leads ->
                        Steps.forEach(leads, lead -> heir(lead, checkIds).chain(heir -> move(lead, heir))));
    }

    // The lock is the one that a sender takes before it ends the lead's delivery.
    private static Uni<Long> heir(long lead, List<Long> leaving) {
        return Bulk.select("SELECT id FROM result WHERE id = " + lead + " FOR UPDATE", Columns::nextLong)
                .chain(() -> Bulk.select(
                        "SELECT COALESCE(MIN(r.id), 0) FROM result_follower f STRAIGHT_JOIN result r ON r.id = f.result_id"
                                + " WHERE f.lead_result_id = " + lead + " AND r.check_id NOT IN " + Bulk.list(leaving),
                        Columns::nextLong))
                .map(found -> found.get(0));
    }

    /** An heir of zero is none. */
    private static Uni<Void> move(long lead, long heir) {
        return Steps.forEach(
                List.of(
                        "UPDATE delivery d STRAIGHT_JOIN incident_listener l ON l.incident_id = d.incident_id"
                                + " SET l.result_id = %2$d WHERE d.result_id = %1$d AND l.result_id = %1$d",
                        "UPDATE delivery SET result_id = NULLIF(%2$d, 0),"
                                + " check_id = (SELECT check_id FROM result WHERE id = %2$d) WHERE result_id = %1$d",
                        "DELETE FROM result_follower WHERE result_id = %2$d",
                        "UPDATE result_follower SET lead_result_id = %2$d WHERE lead_result_id = %1$d"),
                statement -> Bulk.execute(String.format(Locale.ROOT, statement, lead, heir)));
    }
}
