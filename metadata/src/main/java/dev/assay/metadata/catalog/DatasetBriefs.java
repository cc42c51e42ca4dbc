package dev.assay.metadata.catalog;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Locking;
import dev.assay.metadata.database.Values;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads many datasets at once, without their columns. The rows are not the session's: changing one stores nothing. */
@ApplicationScoped
public class DatasetBriefs {
    private static final String SELECT = """
            SELECT id, data_source_id, dataset_name, db_name, table_name, is_view, is_missing, masked_columns,
              schedule_interval, time_zone, is_active, next_interval_start, next_run_at, revision, partitioning,
              reprocess_channel
            FROM dataset""";

    public Uni<Map<Long, DatasetRow>> byId(Collection<Long> ids) {
        return Bulk.select(SELECT + " WHERE id IN :ids", ids, DatasetBriefs::read)
                .map(rows -> rows.stream().collect(Collectors.toMap(row -> row.id, Function.identity())));
    }

    /** Locks datasets whose run is due, less those that another transaction is busy with. */
    public Uni<List<DatasetRow>> lockDue(Instant now, int limit) {
        return Bulk.select(
                SELECT + " FORCE INDEX (next_run_at) WHERE next_run_at <= " + Values.once(now)
                        + " ORDER BY next_run_at LIMIT " + limit + Locking.SKIP.clause(),
                DatasetBriefs::read);
    }

    public Uni<Void> saveCursors(List<DatasetRow> datasets) {
        return Bulk.update(
                "dataset",
                "",
                List.of("next_interval_start", "next_run_at"),
                datasets.stream()
                        .collect(Collectors.toMap(
                                row -> row.id, row -> Values.of(row.nextIntervalStart, row.nextRunAt))));
    }

    /** The highest weight among the checks of each dataset that has some, and whose source is active. */
    public Uni<Map<Long, Integer>> weightsOfRunnable(Collection<Long> ids) {
        return Bulk.select("""
                        SELECT d.id, MAX(c.weight) FROM dataset d
                        STRAIGHT_JOIN data_source s ON s.id = d.data_source_id
                        STRAIGHT_JOIN dataset_check c ON c.dataset_id = d.id
                        WHERE d.id IN :ids AND s.is_active AND NOT c.is_external GROUP BY d.id""", ids, row -> Map.entry(row.nextLong(), row.nextInt()))
                .map(rows -> rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static DatasetRow read(Columns row) {
        DatasetRow dataset = new DatasetRow();
        dataset.id = row.nextLong();
        dataset.dataSourceId = row.nextLong();
        dataset.datasetName = row.nextText();
        dataset.dbName = row.nextText();
        dataset.tableName = row.nextText();
        dataset.isView = row.nextBoolean();
        dataset.isMissing = row.nextBoolean();
        dataset.maskedColumns = row.nextTexts();
        dataset.scheduleInterval = row.nextText();
        dataset.timeZone = row.nextText();
        dataset.isActive = row.nextBoolean();
        dataset.nextIntervalStart = row.skipNull() ? null : row.nextInstant();
        dataset.nextRunAt = row.skipNull() ? null : row.nextInstant();
        dataset.revision = row.nextInt();
        dataset.partitioning = row.skipNull() ? null : row.nextBytes();
        dataset.reprocessChannel = row.nextText();
        return dataset;
    }
}
