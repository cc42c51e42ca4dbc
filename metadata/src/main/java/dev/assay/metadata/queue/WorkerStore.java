package dev.assay.metadata.queue;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Hello;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Keeps the list of workers that are alive. */
@ApplicationScoped
public class WorkerStore {
    private static final String SILENCE_BEGINS = "UTC_TIMESTAMP(6) - INTERVAL ?1 SECOND";

    public Uni<Void> markSeen(List<Hello> workers, Instant now) {
        if (workers.isEmpty()) {
            return Steps.done();
        }
        // In one order on every master, so that they cannot deadlock.
        List<Hello> sorted = workers.stream()
                .sorted(Comparator.comparing(Hello::getWorkerName))
                .toList();
        return Sql.insertAll(
                        "INSERT INTO worker (name, capacity, started_at, last_seen_at)",
                        sorted.stream()
                                .map(worker -> List.<Object>of(worker.getWorkerName(), worker.getCapacity(), now, now))
                                .toList(),
                        "ON DUPLICATE KEY UPDATE capacity = VALUES(capacity)")
                .call(() -> Sql.execute(
                        "UPDATE worker SET last_seen_at = UTC_TIMESTAMP(6) WHERE name IN (?1)",
                        sorted.stream().map(Hello::getWorkerName).toList()));
    }

    public Uni<Boolean> anySeenWithin(Duration period) {
        return Sql.selectNative(
                        String.class,
                        "SELECT name FROM worker WHERE last_seen_at >= " + SILENCE_BEGINS + " LIMIT 1",
                        period.toSeconds())
                .map(names -> !names.isEmpty());
    }

    public Uni<Void> forgetSilentFor(Duration period) {
        return Sql.execute("DELETE FROM worker WHERE last_seen_at < " + SILENCE_BEGINS, period.toSeconds())
                .replaceWithVoid();
    }
}
