package dev.assay.master.catalog;

import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.Problem;
import dev.assay.v1.Table;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Brings a source's datasets into step with what a scan found. The caller holds the source's lock. */
@ApplicationScoped
public class SourceScans {
    private static final int MAX_ERROR = 2000;

    private final DatasetStore datasets;
    private final Clock clock;

    SourceScans(DatasetStore datasets, Clock clock) {
        this.datasets = datasets;
        this.clock = clock;
    }

    /** A table that is gone is only marked, so that it keeps its checks and its history. */
    public Uni<Void> store(DataSourceRow source, List<Table> tables) {
        source.lastScanAt = clock.instant();
        source.lastScanError = "";
        return datasets.ofSource(source.id).chain(known -> {
            Map<DatasetName, Table> unseen = new LinkedHashMap<>();
            tables.forEach(
                    table -> unseen.put(new DatasetName(source.name, table.getDbName(), table.getTableName()), table));
            for (DatasetRow dataset : known) {
                Table table = unseen.remove(new DatasetName(source.name, dataset.dbName, dataset.tableName));
                dataset.isMissing = table == null;
                if (table != null) {
                    dataset.isView = table.getIsView();
                    dataset.columnList = List.copyOf(table.getColumnsList());
                }
            }
            return Sql.flushAndForget()
                    .chain(() -> datasets.addAll(
                            source, List.copyOf(unseen.values()), Schedule.DEFAULT_TEXT, Schedule.DEFAULT_ZONE));
        });
    }

    public Uni<Void> storeFailure(DataSourceRow source, Problem problem) {
        source.lastScanAt = clock.instant();
        source.lastScanError = Texts.cut(problem.getMessage(), MAX_ERROR);
        return Steps.done();
    }
}
