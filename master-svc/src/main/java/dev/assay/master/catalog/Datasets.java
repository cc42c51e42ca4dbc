package dev.assay.master.catalog;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.partition.PartitioningForm;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.schedule.RunScheduler;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.v1.Change;
import dev.assay.v1.Column;
import dev.assay.v1.Dataset;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds and changes datasets, in the open transaction. */
@ApplicationScoped
public class Datasets {
    private static final int MAX_NAME = 600;
    private static final int MAX_MASKED_COLUMNS = 5000;
    private static final Set<String> MOVES_CURSOR = Set.of("schedule_interval", "time_zone", "is_active");

    private final DatasetStore datasets;
    private final DataSourceStore sources;
    private final AuditLog audit;
    private final Clock clock;
    private final PartitioningForm partitionings;

    Datasets(
            DatasetStore datasets,
            DataSourceStore sources,
            AuditLog audit,
            Clock clock,
            PartitioningForm partitionings) {
        this.partitionings = partitionings;
        this.datasets = datasets;
        this.sources = sources;
        this.audit = audit;
        this.clock = clock;
    }

    public static Optional<DatasetName> checkedName(String field, String text, Problems problems) {
        if (!problems.required(field, text, MAX_NAME)) {
            return Optional.empty();
        }
        Optional<DatasetName> name = DatasetName.parse(text);
        if (name.isEmpty()) {
            problems.add(
                    field,
                    Problem.Reason.INVALID,
                    "'" + text + "' is not of the form source.db.table; put a part that holds a dot in double quotes");
        }
        return name;
    }

    static DatasetName name(String field, String text) {
        Problems problems = new Problems();
        Optional<DatasetName> name = checkedName(field, text, problems);
        problems.throwIfAny();
        return name.orElseThrow();
    }

    public Uni<DatasetRow> require(String field, String name) {
        return datasets.byName(name(field, name))
                .map(found -> found.orElseThrow(() -> Refusal.notFound(field, "dataset", name)));
    }

    public Uni<DatasetRow> lock(String field, String name) {
        return datasets.lockByName(name(field, name))
                .map(found -> found.orElseThrow(() -> Refusal.notFound(field, "dataset", name)));
    }

    public Uni<DatasetRow> lock(long id) {
        return datasets.findById(id, LockModeType.PESSIMISTIC_WRITE)
                .onItem()
                .ifNull()
                .failWith(() -> Refusal.notFound("", "dataset with the id", id));
    }

    public Uni<DataSourceRow> requireActiveSource(DatasetRow dataset) {
        return sources.findById(dataset.dataSourceId).map(source -> Sources.requireActive(source, "dataset_name"));
    }

    /** Gives a locked dataset the settings in {@code given}. On bad input it adds to {@code problems} and changes nothing. */
    public Uni<Change> configure(DatasetRow dataset, Dataset given, Caller caller, Problems problems) {
        int problemsBefore = problems.count();
        Dataset.Builder settings = Dataset.newBuilder()
                .setScheduleInterval(Schedule.checkedText(given.getScheduleInterval(), problems))
                .setTimeZone(Schedule.checkedZone(given.getTimeZone(), problems))
                .setIsActive(!given.hasIsActive() || given.getIsActive())
                .addAllMaskedColumns(maskedColumns(dataset, given.getMaskedColumnsList(), problems));
        return partitionings.checked(dataset, given, problems).chain(partitioning -> {
            partitioning.ifPresent(settings::setPartitioning);
            return problems.count() > problemsBefore
                    ? Uni.createFrom().item(Changes.of("dataset", dataset.datasetName, false, List.of()))
                    : save(dataset, settings.build(), partitioning, caller);
        });
    }

    private Uni<Change> save(DatasetRow dataset, Dataset settings, Optional<Partitioning> partitioning, Caller caller) {
        List<String> changed = Masks.changedFields(DatasetMessages.settings(dataset), settings);
        // To its user a dataset begins when it is first set up, not when a scan lists its table.
        boolean isNew = dataset.revision == DatasetStore.FIRST_REVISION && !changed.isEmpty();
        Change change = Changes.of("dataset", dataset.datasetName, isNew, changed);
        if (changed.isEmpty()) {
            return Uni.createFrom().item(change);
        }
        Uni<Void> repartition = partitionings.store(dataset, partitioning, settings.getTimeZone());
        dataset.scheduleInterval = settings.getScheduleInterval();
        dataset.timeZone = settings.getTimeZone();
        dataset.isActive = settings.getIsActive();
        dataset.maskedColumns = List.copyOf(settings.getMaskedColumnsList());
        dataset.revision++;
        if (!Collections.disjoint(changed, MOVES_CURSOR)) {
            RunScheduler.restartCursor(dataset, clock.instant());
        }
        return repartition.chain(() -> audit.record(caller, change)).replaceWith(change);
    }

    // A misspelt name is refused, not warned of: it would leave the real column in the clear.
    private static List<String> maskedColumns(DatasetRow dataset, List<String> typed, Problems problems) {
        if (!problems.maxCount("masked_columns", typed, MAX_MASKED_COLUMNS)) {
            return List.of();
        }
        List<String> columns = dataset.columnList.stream().map(Column::getName).toList();
        Set<String> masked = new LinkedHashSet<>();
        for (int index = 0; index < typed.size(); index++) {
            String name = typed.get(index);
            List<String> meant = columns.contains(name) || dataset.maskedColumns.contains(name)
                    ? List.of(name)
                    : columns.stream().filter(name::equalsIgnoreCase).toList();
            if (meant.isEmpty()) {
                problems.add(
                        "masked_columns[" + index + "]",
                        Problem.Reason.UNKNOWN_COLUMN,
                        noSuchColumn(dataset, name),
                        "name",
                        name);
            }
            masked.addAll(meant);
        }
        return List.copyOf(masked);
    }

    public static String noSuchColumn(DatasetRow dataset, String column) {
        return dataset.tableName + " has no column " + Hints.quote(column)
                + Hints.didYouMean(
                        column, dataset.columnList.stream().map(Column::getName).toList());
    }
}
