package dev.assay.metadata.history;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;

/** How much waits, for the metrics. */
@ApplicationScoped
public class BacklogReader {
    /** A number of things, and the age of the oldest. */
    public record Backlog(long count, Duration age) {}

    /** Without those that wait for a retry. */
    public Uni<Backlog> queuedJobs() {
        return backlog("due_at", "job WHERE state = 'QUEUED' AND due_at <= UTC_TIMESTAMP(6)");
    }

    public Uni<Long> leasedJobs() {
        return Sql.selectNative(Long.class, "SELECT COUNT(*) FROM job WHERE state = 'LEASED'")
                .map(counts -> counts.get(0));
    }

    public Uni<Backlog> resultsAwaitingAMonitor() {
        return backlog("created_at", "result WHERE awaits_monitor = TRUE");
    }

    /** Without those that a rule holds back on purpose. */
    public Uni<Backlog> dueDeliveries() {
        String due = "COALESCE(not_before, created_at)";
        return backlog(due, "delivery WHERE state = 'PENDING' AND " + due + " <= UTC_TIMESTAMP(6)");
    }

    private static Uni<Backlog> backlog(String since, String rows) {
        return Sql.selectNative(
                        Object[].class,
                        "SELECT COUNT(*), COALESCE(TIMESTAMPDIFF(SECOND, MIN(" + since
                                + "), UTC_TIMESTAMP(6)), 0) FROM " + rows)
                .map(found -> new Backlog(
                        ((Number) found.get(0)[0]).longValue(),
                        Duration.ofSeconds(Math.max(0, ((Number) found.get(0)[1]).longValue()))));
    }
}
