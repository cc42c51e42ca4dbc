package dev.assay.master.catalog;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.v1.Dataset;
import dev.assay.v1.Result;
import dev.assay.v1.StateCounts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Stored datasets as messages. */
public final class DatasetMessages {
    private DatasetMessages() {}

    /** The fields that a user sets. */
    public static Dataset settings(DatasetRow row) {
        Dataset.Builder settings = Dataset.newBuilder();
        row.readPartitioning().ifPresent(settings::setPartitioning);
        return settings.setScheduleInterval(row.scheduleInterval)
                .setIsActive(row.isActive)
                .setTimeZone(row.timeZone)
                .addAllMaskedColumns(row.maskedColumns)
                .build();
    }

    /** Without its columns and the state of its checks. */
    public static Dataset brief(DatasetRow row) {
        Dataset.Builder dataset = settings(row).toBuilder()
                .setId(row.id)
                .setDatasetName(row.datasetName)
                .setDataSourceName(DatasetName.of(row).source())
                .setDbName(row.dbName)
                .setTableName(row.tableName)
                .setIsMissing(row.isMissing)
                .setIsView(row.isView)
                .setEtag(Integer.toString(row.revision));
        Times.setIfPresent(row.nextRunAt, dataset::setNextRunTime);
        return dataset.build();
    }

    static Dataset full(DatasetRow row, List<DatasetStore.Tally> tallies, boolean withColumns) {
        Dataset.Builder dataset = brief(row).toBuilder()
                .addAllColumns(withColumns ? row.columnList : List.of())
                .setCheckStates(counts(tallies));
        tallies.stream()
                .map(DatasetStore.Tally::lastRunAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(Times::timestamp)
                .ifPresent(dataset::setLastRunTime);
        return dataset.build();
    }

    private static StateCounts counts(List<DatasetStore.Tally> tallies) {
        StateCounts.Builder counts = StateCounts.newBuilder();
        for (DatasetStore.Tally tally : tallies) {
            switch (Objects.requireNonNullElse(tally.state(), Result.State.STATE_UNSPECIFIED)) {
                case PASS -> counts.setPass(tally.checks());
                case WARN -> counts.setWarn(tally.checks());
                case FAIL -> counts.setFail(tally.checks());
                case ERROR -> counts.setError(tally.checks());
                case SKIPPED -> counts.setSkipped(tally.checks());
                case STATE_UNSPECIFIED, UNRECOGNIZED -> counts.setNotRun(tally.checks());
            }
        }
        return counts.build();
    }
}
