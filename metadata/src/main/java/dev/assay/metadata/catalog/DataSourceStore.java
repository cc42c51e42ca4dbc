package dev.assay.metadata.catalog;

import dev.assay.metadata.check.CheckRemoval;
import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Statements on data sources. */
@ApplicationScoped
public class DataSourceStore implements PanacheRepository<DataSourceRow> {
    public Uni<Optional<DataSourceRow>> byName(String name) {
        return list("name", name).map(rows -> rows.stream().findFirst());
    }

    @Override
    public Uni<Void> delete(DataSourceRow source) {
        return CheckRemoval.beforeSource(source.id).chain(this::getSession).chain(session -> session.remove(source));
    }

    /** Holds off other changes to the source, and to its list of datasets. */
    public Uni<Optional<DataSourceRow>> lockByName(String name) {
        return find("name", name)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .list()
                .map(rows -> rows.stream().findFirst());
    }

    public Uni<Optional<DataSourceRow>> lock(long id) {
        return findById(id, LockModeType.PESSIMISTIC_WRITE).map(Optional::ofNullable);
    }

    public Uni<List<DataSourceRow>> activeAmong(Collection<String> names) {
        return names.isEmpty() ? Uni.createFrom().item(List.of()) : list("isActive and name in ?1", names);
    }

    public Uni<List<DataSourceRow>> activeWithIds(Collection<Long> ids) {
        return ids.isEmpty() ? Uni.createFrom().item(List.of()) : list("isActive and id in ?1", ids);
    }

    public Uni<List<DataSourceRow>> page(int offset, int limit) {
        return new Filter().page(DataSourceRow.class, "from DataSourceRow", "name", offset, limit);
    }

    /** Sources whose scan is due, less those that another master is busy with. */
    public Uni<List<DataSourceRow>> claimDue(Instant now, int limit) {
        return Sql.selectNative(
                        Long.class,
                        "SELECT id FROM data_source WHERE next_scan_at <= ?1 ORDER BY next_scan_at LIMIT ?2 FOR UPDATE SKIP LOCKED",
                        now,
                        limit)
                .chain(ids -> ids.isEmpty() ? Uni.createFrom().item(List.of()) : list("id in ?1", ids));
    }

    /** Stores a new or changed source, and its cap where dispatch reads it. */
    public Uni<Void> save(DataSourceRow source) {
        return persist(source)
                .chain(() -> Sql.execute(
                        "INSERT INTO source_gate (data_source_id, max_connections) VALUES (?1, ?2) ON DUPLICATE KEY UPDATE max_connections = ?2",
                        source.id,
                        source.maxConcurrency))
                .replaceWithVoid();
    }

    public Uni<Map<Long, Integer>> datasetCounts(List<Long> sourceIds) {
        return Sql.select(
                        Object[].class,
                        "select dataSourceId, count(*) from DatasetRow where dataSourceId in ?1 group by dataSourceId",
                        sourceIds)
                .map(rows -> rows.stream()
                        .collect(Collectors.toMap(row -> (Long) row[0], row -> ((Long) row[1]).intValue())));
    }
}
