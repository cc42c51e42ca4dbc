package dev.assay.metadata.catalog;

import dev.assay.metadata.check.CheckRemoval;
import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Result;
import dev.assay.v1.Table;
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
import org.jspecify.annotations.Nullable;

/** Statements on datasets. */
@ApplicationScoped
public class DatasetStore implements PanacheRepository<DatasetRow> {
    /** The revision of a dataset that nobody has changed. */
    public static final int FIRST_REVISION = 1;

    public Uni<Optional<DatasetRow>> byName(DatasetName name) {
        return list("datasetName", name.toString()).map(rows -> rows.stream().findFirst());
    }

    @Override
    public Uni<Void> delete(DatasetRow dataset) {
        return CheckRemoval.beforeDataset(dataset.id).chain(this::getSession).chain(session -> session.remove(dataset));
    }

    /** Holds off other changes to the dataset, its checks, its runs and its results. */
    public Uni<Optional<DatasetRow>> lockByName(DatasetName name) {
        return find("datasetName", name.toString())
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .list()
                .map(rows -> rows.stream().findFirst());
    }

    /** As {@link #lockByName}, without reading the dataset. False if it is gone. */
    public Uni<Boolean> lock(long id) {
        return Sql.selectNative(Long.class, "SELECT id FROM dataset WHERE id = ?1 FOR UPDATE", id)
                .map(ids -> !ids.isEmpty());
    }

    public Uni<List<DatasetRow>> ofSource(long sourceId) {
        return list("dataSourceId", sourceId);
    }

    /** Whether the last scan found the table. */
    public Uni<Boolean> hasTable(DatasetName name) {
        return count("datasetName = ?1 and not isMissing", name.toString()).map(count -> count > 0);
    }

    public Uni<List<DatasetRow>> withMaskedColumns(long sourceId) {
        return list("dataSourceId = ?1 and cast(maskedColumns as String) <> '[]'", sourceId);
    }

    public Uni<List<String>> tableNames(long sourceId, String dbName) {
        return Sql.select(
                String.class,
                "select tableName from DatasetRow where dataSourceId = ?1 and dbName = ?2 and not isMissing order by tableName",
                sourceId,
                dbName);
    }

    public Uni<Map<Long, String>> namesOf(Collection<Long> ids) {
        return Sql.select(Object[].class, "select id, datasetName from DatasetRow where id in ?1", ids)
                .map(rows -> rows.stream().collect(Collectors.toMap(row -> (Long) row[0], row -> (String) row[1])));
    }

    /** Adds tables as datasets that are switched off. */
    public Uni<Void> addAll(DataSourceRow source, List<Table> tables, String schedule, String timeZone) {
        ColumnList columns = new ColumnList();
        return Sql.insertAll(
                "INSERT INTO dataset (data_source_id, dataset_name, db_name, table_name, is_view, column_list, schedule_interval, time_zone, is_missing, is_active, masked_columns, revision)",
                tables.stream()
                        .map(table -> List.<Object>of(
                                source.id,
                                new DatasetName(source.name, table.getDbName(), table.getTableName()).toString(),
                                table.getDbName(),
                                table.getTableName(),
                                table.getIsView(),
                                columns.convertToDatabaseColumn(table.getColumnsList()),
                                schedule,
                                timeZone,
                                false,
                                false,
                                "[]",
                                FIRST_REVISION))
                        .toList(),
                "");
    }

    public Uni<Void> renameSource(long sourceId, String newName) {
        return Sql.execute(
                        "UPDATE dataset SET dataset_name = CONCAT(?1, SUBSTRING(dataset_name, LOCATE('.', dataset_name))) WHERE data_source_id = ?2",
                        newName,
                        sourceId)
                .replaceWithVoid();
    }

    public Uni<List<DatasetRow>> page(Search search, String order, int offset, int limit) {
        return search.filter().page(DatasetRow.class, "from DatasetRow", order, offset, limit);
    }

    public Uni<Integer> total(Search search) {
        return search.filter().count("from DatasetRow");
    }

    /** How the checks of each dataset stand. Datasets without checks are left out. */
    public Uni<Map<Long, List<Tally>>> tallies(List<Long> ids) {
        return Sql.select(Object[].class, """
                select c.datasetId, s.state, count(*), max(s.runAt)
                from CheckRow c left join CheckStatusRow s on s.checkId = c.id
                where c.datasetId in ?1 group by c.datasetId, s.state""", ids)
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                row -> (Long) row[0],
                                Collectors.mapping(
                                        row -> new Tally(
                                                (Result.State) row[1], ((Long) row[2]).intValue(), (Instant) row[3]),
                                        Collectors.toList()))));
    }

    /** The checks of a dataset that are in one state; with none, those that have not run. */
    public record Tally(
            Result.@Nullable State state,
            int checks,
            @Nullable Instant lastRunAt) {}

    /** Which datasets to list. Zero, empty and null ask for nothing. */
    public record Search(
            long sourceId, String text, @Nullable Boolean isActive) {
        private Filter filter() {
            return new Filter()
                    .when(sourceId != 0, "dataSourceId = ?", sourceId)
                    .when(isActive != null, "isActive = ?", Boolean.TRUE.equals(isActive))
                    .containing("datasetName", text);
        }
    }
}
