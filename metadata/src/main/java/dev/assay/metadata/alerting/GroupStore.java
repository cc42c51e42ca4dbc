package dev.assay.metadata.alerting;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The statements on groups of alerts, which all monitors share. */
@ApplicationScoped
public class GroupStore {
    /** Creates the groups that are missing. Other monitors wait for all of them until this transaction ends. */
    public Uni<Map<String, GroupRow>> lock(Set<String> digests, Instant now) {
        if (digests.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        // In one order on every monitor, so that they cannot deadlock.
        return Sql.insertAll(
                        "INSERT INTO alert_group (digest, storm_began_at, last_alert_at, send_at, size)",
                        digests.stream()
                                .sorted()
                                .map(digest -> List.<Object>of(digest, now, now, now, 0))
                                .toList(),
                        "ON DUPLICATE KEY UPDATE size = size")
                .chain(() -> Sql.select(GroupRow.class, "from GroupRow where digest in (?1)", digests))
                .map(rows -> rows.stream().collect(toMap(row -> row.digest, row -> row)));
    }

    /** The channels that are read by programs, for which waiting would merge nothing. */
    public Uni<Set<String>> machineChannels() {
        return Sql.selectNative(String.class, "SELECT name FROM channel WHERE type IN ('WEBHOOK', 'ALERTMANAGER')")
                .map(Set::copyOf);
    }
}
