package dev.assay.metadata.alerting;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Sql;
import dev.assay.v1.Result;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The statements for the daily summary: its settings, and what it reports. */
@ApplicationScoped
public class DailySummaryStore {
    private static final long ID = 1;

    /** Incidents that were opened or resolved in a period, and those that are open or acknowledged now. */
    public record IncidentCounts(long opened, long resolved, long open, long acknowledged) {}

    public Uni<DailySummaryRow> get() {
        return Panache.getSession().chain(session -> session.find(DailySummaryRow.class, ID));
    }

    public Uni<DailySummaryRow> lock() {
        return Sql.selectNative(Long.class, "SELECT id FROM daily_summary FOR UPDATE")
                .chain(this::get);
    }

    /** Nothing unless it is due, and no other monitor is busy with it. */
    public Uni<Optional<DailySummaryRow>> claimIfDue(Instant now) {
        return Sql.selectNative(
                        Long.class, "SELECT id FROM daily_summary WHERE due_at <= ?1 FOR UPDATE SKIP LOCKED", now)
                .chain(ids -> ids.isEmpty() ? Uni.createFrom().item(Optional.empty()) : get().map(Optional::of));
    }

    /** The checks that have run since then, counted by their latest state. */
    public Uni<Map<Result.State, Long>> checksSince(Instant since) {
        return Sql.select(
                        Object[].class,
                        "select state, count(*) from CheckStatusRow where runAt > ?1 group by state",
                        since)
                .map(rows -> rows.stream().collect(toMap(row -> (Result.State) row[0], row -> (Long) row[1])));
    }

    public Uni<IncidentCounts> incidentsSince(Instant since) {
        return Sql.selectNative(
                        Object[].class,
                        "SELECT COUNT(IF(opened_at > ?1, 1, NULL)) AS opened, COUNT(IF(resolved_at > ?1, 1, NULL)) AS ended,"
                                + " COUNT(IF(state = 'OPEN', 1, NULL)) AS waiting,"
                                + " COUNT(IF(state = 'ACKNOWLEDGED', 1, NULL)) AS taken"
                                + " FROM incident WHERE resolved_at IS NULL OR resolved_at > ?1",
                        since)
                .map(rows -> Arrays.stream(rows.get(0))
                        .mapToLong(count -> ((Number) count).longValue())
                        .toArray())
                .map(counts -> new IncidentCounts(counts[0], counts[1], counts[2], counts[3]));
    }

    /** The checks whose incidents have lasted longest, each as {@code DATASET / CHECK}. */
    public Uni<List<String>> longestFailing(int limit) {
        return Sql.selectNative(
                String.class,
                "SELECT CONCAT(d.dataset_name, ' / ', c.check_name) FROM incident i"
                        + " JOIN dataset_check c ON c.id = i.check_id JOIN dataset d ON d.id = i.dataset_id"
                        + " WHERE i.state IN ('OPEN', 'ACKNOWLEDGED') ORDER BY i.id LIMIT " + limit);
    }
}
