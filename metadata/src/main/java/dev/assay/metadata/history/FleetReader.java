package dev.assay.metadata.history;

import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.queue.JobState;
import dev.assay.metadata.queue.WorkerRow;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads who is working, and how much waits. */
@ApplicationScoped
public class FleetReader {
    /** By name: the workers heard from within {@code silence}, on the database's clock. */
    public Uni<List<WorkerRow>> alive(Duration silence, int offset, int limit) {
        return Sql.selectNative(
                WorkerRow.class, """
                SELECT name, capacity, labels, started_at, last_seen_at FROM worker
                WHERE last_seen_at >= UTC_TIMESTAMP(6) - INTERVAL ?1 MICROSECOND
                ORDER BY name LIMIT ?2 OFFSET ?3""", silence.dividedBy(ChronoUnit.MICROS.getDuration()), limit, offset);
    }

    public Uni<Integer> countQueuedJobs() {
        return new Filter().when(true, "state = ?", JobState.QUEUED).count("from JobRow");
    }

    public Uni<Map<String, Integer>> countLeasesByWorker() {
        return Sql.select(
                        Object[].class,
                        "select workerName, count(*) from JobRow where state = ?1 group by workerName",
                        JobState.LEASED)
                .map(rows -> rows.stream()
                        .collect(Collectors.toUnmodifiableMap(
                                row -> (String) row[0], row -> ((Number) row[1]).intValue())));
    }
}
