package dev.assay.metadata.queue;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.TextList;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Hello;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps the list of workers that are alive. */
@ApplicationScoped
public class WorkerStore {
    private static final String SILENCE_BEGINS = "UTC_TIMESTAMP(6) - INTERVAL ?1 SECOND";
    private static final TextList LISTS = new TextList();

    /** Names the workers that have these labels. Two pools with one hash would only share their allowances. */
    public static int pool(Collection<String> labels) {
        return Set.copyOf(labels).hashCode();
    }

    public Uni<Void> markSeen(List<Hello> workers, Instant now) {
        Values.Literal started = Values.once(now);
        // In one order on every master, so that they cannot deadlock.
        return Bulk.insert(
                "INSERT INTO worker (name, capacity, labels, pool, started_at, last_seen_at)",
                workers.stream()
                        .sorted(Comparator.comparing(Hello::getWorkerName))
                        .map(worker -> Values.of(
                                worker.getWorkerName(),
                                worker.getCapacity(),
                                LISTS.convertToDatabaseColumn(worker.getLabelsList()),
                                pool(worker.getLabelsList()),
                                started,
                                Values.DATABASE_TIME))
                        .toList(),
                "ON DUPLICATE KEY UPDATE capacity = VALUES(capacity), labels = VALUES(labels), pool = VALUES(pool), last_seen_at = VALUES(last_seen_at)");
    }

    /** The labels of each pool that has a worker who was heard from within {@code period}. */
    public Uni<List<List<String>>> labelsSeenWithin(Duration period) {
        return Sql.selectNative(
                        String.class,
                        "SELECT DISTINCT labels FROM worker WHERE last_seen_at >= " + SILENCE_BEGINS,
                        period.toSeconds())
                .map(lists ->
                        lists.stream().map(LISTS::convertToEntityAttribute).toList());
    }

    public Uni<Map<Integer, Integer>> capacityByPool() {
        return Bulk.select(
                        "SELECT pool, SUM(capacity) FROM worker GROUP BY pool",
                        row -> Map.entry(row.nextInt(), row.nextInt()))
                .map(pools -> pools.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    // Read first, since a DELETE would wait for the lock of every worker that is being heard.
    public Uni<Void> forgetSilentFor(Duration period) {
        return Sql.selectNative(
                        String.class,
                        "SELECT name FROM worker WHERE last_seen_at < " + SILENCE_BEGINS + " LIMIT 500",
                        period.toSeconds())
                .call(names -> names.isEmpty()
                        ? Steps.done()
                        : Sql.execute(
                                "DELETE FROM worker WHERE last_seen_at < " + SILENCE_BEGINS + " AND name IN (?2)",
                                period.toSeconds(),
                                names))
                .replaceWithVoid();
    }
}
