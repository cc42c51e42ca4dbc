package dev.assay.master.apply;

import dev.assay.master.check.CheckInspector;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.ConfiguredDatasets;
import dev.assay.metadata.catalog.ConfiguredDatasets.Configured;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Change;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Compares a request with what is stored, before it is applied and after, in the open transaction. */
@ApplicationScoped
class Comparer {
    private static final int DATASETS_PER_READ = 100;

    private final StoredSettings stored;
    private final ConfiguredDatasets datasets;

    Comparer(StoredSettings stored, ConfiguredDatasets datasets) {
        this.stored = stored;
        this.datasets = datasets;
    }

    Uni<Comparison> compare(ApplyRequest request) {
        Map<String, AppliedDataset> given = new LinkedHashMap<>();
        request.getDatasetsList()
                .forEach(dataset -> given.put(DatasetApplier.nameOf(dataset).toString(), dataset));
        return stored.head(List.of())
                .map(head -> Comparison.with(new Records(head)))
                .call(comparison -> read(List.copyOf(given.keySet()), found -> {
                    AppliedDataset named = given.get(found.row().datasetName);
                    if (named != null) {
                        compare(named, found, comparison);
                    }
                }));
    }

    /** Gives each change so far the old and the new value of its fields. */
    Uni<?> addDifferences(Work work) {
        List<String> touched = work.checkNames().keySet().stream()
                .filter(name -> !work.before().isAsStored(name))
                .toList();
        return stored.head(List.of())
                .map(Records::new)
                .call(after -> read(touched, found -> after.add(StoredSettings.message(found))))
                .invoke(after -> {
                    for (int index = 0; index < work.response().getChangesCount(); index++) {
                        Change change = work.response().getChanges(index);
                        if (change.getAction() != Change.Action.UNCHANGED) {
                            work.response()
                                    .setChanges(
                                            index,
                                            Differences.addTo(
                                                    change, work.before().records(), after));
                        }
                    }
                });
    }

    private Uni<Void> read(List<String> names, Consumer<Configured> reader) {
        return Steps.forEach(
                Batches.of(names, DATASETS_PER_READ),
                batch -> datasets.named(batch).invoke(found -> found.forEach(reader)));
    }

    private static void compare(AppliedDataset given, Configured found, Comparison comparison) {
        String name = found.row().datasetName;
        AppliedDataset stored = StoredSettings.message(found);
        boolean keepsHolidays =
                !DatasetApplier.setsHolidays(given) || given.getHolidaysList().equals(stored.getHolidaysList());
        if (keepsHolidays && withDefaults(given, found.row()).equals(stored.getDataset())) {
            comparison.sameSettings().add(name);
            if (holdsAll(stored.getChecksList(), given.getChecksList())) {
                comparison.sameDatasets().put(name, warnings(given, found.row()));
                return;
            }
        }
        comparison.records().add(stored);
    }

    private static Dataset withDefaults(AppliedDataset applied, DatasetRow row) {
        Dataset given = DatasetApplier.withKeptMasks(applied, row);
        return StoredSettings.inWholeSeconds(given).toBuilder()
                .setDatasetName(row.datasetName)
                .setScheduleInterval(
                        given.getScheduleInterval().isEmpty() ? Schedule.DEFAULT_TEXT : given.getScheduleInterval())
                .setTimeZone(given.getTimeZone().isEmpty() ? Schedule.DEFAULT_ZONE : given.getTimeZone())
                .setIsActive(!given.hasIsActive() || given.getIsActive())
                .build();
    }

    private static boolean holdsAll(List<Check> stored, List<Check> given) {
        Set<Check> distinct = given.stream()
                .map(check ->
                        check.getWeight() == 0 ? check.toBuilder().setWeight(1).build() : check)
                .collect(Collectors.toSet());
        return distinct.size() == given.size() && new HashSet<>(stored).containsAll(distinct);
    }

    private static List<Problem> warnings(AppliedDataset given, DatasetRow row) {
        if (row.isMissing) {
            return List.of(DatasetApplier.missing(row));
        }
        List<Problem> warnings = new ArrayList<>();
        for (int index = 0; index < given.getChecksCount(); index++) {
            for (Problem warning : CheckInspector.inspect(given.getChecks(index).getCheckYml(), row)
                    .warnings()) {
                warnings.add(warning.toBuilder()
                        .setField("checks[" + index + "]." + warning.getField())
                        .build());
            }
        }
        return warnings;
    }
}
