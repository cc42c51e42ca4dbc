package dev.assay.metadata.series;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Statements on measurements. Lists come oldest first. */
@ApplicationScoped
public class MeasurementStore {
    private static final String OF_SERIES = " from MeasurementRow where checkId = ?1 and metricKey = ?2 and ";
    private static final String READ = "select executionDate, taskId, segments" + OF_SERIES;

    /** Names the measurements of one check, for as long as it measured one metric. */
    public record Key(long checkId, String metricKey) {}

    /**
     * Keeps a date's measurements, unless a run that was queued later has stored its own.
     *
     * @return whether they differ from what was stored
     */
    public Uni<Boolean> put(Key key, Measured measured, CheckSeriesRow state) {
        return between(key, measured.date(), measured.date()).chain(stored -> {
            if (stored.stream().anyMatch(earlier -> earlier.taskId() > measured.taskId())) {
                return Uni.createFrom().item(false);
            }
            byte[] bytes = measured.bytes();
            state.dateBytes = bytes.length;
            return Sql.execute("""
                            INSERT INTO measurement (check_id, metric_key, execution_date, task_id, segments)
                            VALUES (?1, ?2, ?3, ?4, ?5)
                            ON DUPLICATE KEY UPDATE task_id = VALUES(task_id), segments = VALUES(segments)""", key.checkId(), key.metricKey(), measured.date(), measured.taskId(), bytes)
                    .replaceWith(stored.stream()
                            .noneMatch(earlier -> earlier.segments().equals(measured.segments())));
        });
    }

    /** Both ends are included. */
    public Uni<List<Measured>> between(Key key, Instant from, Instant to) {
        return read(READ + "executionDate between ?3 and ?4", key.checkId(), key.metricKey(), from, to);
    }

    /** The newest {@code limit} dates that are before {@code end} and not before {@code start}. */
    public Uni<List<Measured>> newest(Key key, Instant start, Instant end, int limit) {
        return read(
                READ + "executionDate >= ?3 and executionDate < ?4 order by executionDate desc limit " + limit,
                key.checkId(),
                key.metricKey(),
                start,
                end);
    }

    /** What the run that was queued last has stored, of another date than {@code date} if there is one. */
    public Uni<Optional<Measured>> latestBeside(Key key, Instant date) {
        return read(READ + "executionDate <> ?3 order by taskId desc limit 1", key.checkId(), key.metricKey(), date)
                .chain(found -> found.isEmpty()
                        ? between(key, date, date)
                        : Uni.createFrom().item(found))
                .map(found -> found.stream().findFirst());
    }

    public Uni<List<Instant>> datesAfter(Key key, Instant date, int limit) {
        return Sql.select(
                Instant.class,
                "select executionDate" + OF_SERIES + "executionDate > ?3 order by executionDate limit " + limit,
                key.checkId(),
                key.metricKey(),
                date);
    }

    private static Uni<List<Measured>> read(String hql, Object... parameters) {
        return Sql.select(Object[].class, hql, parameters)
                .map(rows -> rows.stream()
                        .map(Measured::read)
                        .sorted(Comparator.comparing(Measured::date))
                        .toList());
    }
}
