package dev.assay.master.apply;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.catalog.Sources;
import dev.assay.master.check.CheckMessages;
import dev.assay.master.check.Checks;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Problems;
import dev.assay.master.schedule.Schedule;
import dev.assay.master.series.Annotations;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.Change;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.Problem;
import dev.assay.v1.Table;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies one dataset with its checks, in the open transaction. */
@ApplicationScoped
class DatasetApplier {
    private static final String NAME = "dataset_name";
    private static final int MAX_IDENTIFIER = 128;

    private final Sources sources;
    private final Datasets datasets;
    private final DatasetStore store;
    private final Checks checks;
    private final Annotations annotations;

    DatasetApplier(Sources sources, Datasets datasets, DatasetStore store, Checks checks, Annotations annotations) {
        this.sources = sources;
        this.datasets = datasets;
        this.store = store;
        this.checks = checks;
        this.annotations = annotations;
    }

    /** The request's shape has been checked. */
    static DatasetName nameOf(AppliedDataset applied) {
        return DatasetName.parse(applied.getDataset().getDatasetName()).orElseThrow();
    }

    static boolean setsHolidays(AppliedDataset applied) {
        return applied.getHolidaysCount() > 0 || applied.getReplaceHolidays();
    }

    static Dataset withKeptMasks(AppliedDataset applied, DatasetRow row) {
        Dataset given = applied.getDataset();
        return given.getMaskedColumnsCount() > 0 || applied.getReplaceMaskedColumns()
                ? given
                : given.toBuilder().addAllMaskedColumns(row.maskedColumns).build();
    }

    static Problem missing(DatasetRow row) {
        return Problems.problem(
                NAME,
                Problem.Reason.NOT_FOUND,
                "the last scan did not find " + row.datasetName,
                "name",
                row.datasetName);
    }

    Uni<?> apply(AppliedDataset applied, Work work) {
        DatasetName name = nameOf(applied);
        Set<String> checkNames = new HashSet<>();
        work.checkNames().put(name.toString(), checkNames);
        List<Problem> warnings = work.before().sameDatasets().get(name.toString());
        if (warnings != null) {
            warnings.forEach(work::warn);
            work.unchanged("dataset", name.toString());
            for (Check check : applied.getChecksList()) {
                checkNames.add(check.getCheckName());
                work.unchanged("check", CheckMessages.fullName(name.toString(), check.getCheckName()));
            }
            return Steps.done();
        }
        return store.lockByName(name)
                .chain(found -> found.isEmpty() && applied.getAllowMissing()
                        ? addAsMissing(name, applied.getDataset(), work.problems())
                        : Uni.createFrom().item(found))
                .call(found -> found.isEmpty()
                        ? reportUnknown(name, work.problems())
                        : configure(found.get(), applied, work)
                                .invoke(work.response()::addChanges)
                                .call(() -> applyChecks(found.get(), applied.getChecksList(), checkNames, work)))
                .call(Sql::flushAndForget);
    }

    private Uni<Change> configure(DatasetRow dataset, AppliedDataset applied, Work work) {
        if (dataset.isMissing) {
            work.warn(missing(dataset));
        }
        if (work.before().sameSettings().contains(dataset.datasetName)) {
            return Uni.createFrom().item(Changes.of("dataset", dataset.datasetName, false, List.of()));
        }
        Dataset.Builder given = withKeptMasks(applied, dataset).toBuilder();
        if (applied.getAllowMissing() && dataset.columnList.isEmpty() && given.hasPartitioning()) {
            given.clearPartitioning();
            work.warn(Problems.problem(
                    "partitioning",
                    Problem.Reason.UNKNOWN_COLUMN,
                    "is left out, since the table's columns are not known. Apply again once a scan has found it"));
        }
        return datasets.configure(dataset, given.build(), work.caller(), work.problems())
                .chain(change -> setsHolidays(applied)
                        ? annotations
                                .applyHolidays(dataset, applied.getHolidaysList(), work.caller(), work.problems())
                                .map(isChanged -> isChanged ? withHolidays(change) : change)
                        : Uni.createFrom().item(change));
    }

    private static Change withHolidays(Change change) {
        return change.getAction() == Change.Action.CREATED
                ? change
                : change.toBuilder()
                        .setAction(Change.Action.UPDATED)
                        .addFields("holidays")
                        .build();
    }

    private Uni<?> applyChecks(DatasetRow dataset, List<Check> given, Set<String> savedNames, Work work) {
        return checks.edit(dataset, work.caller())
                .call(editor -> Steps.forEachIndexed(given, (check, index) -> {
                    Work here = work.at("checks", index);
                    return editor.put(check, here.problems())
                            .invoke(outcome -> outcome.ifPresent(saved -> {
                                savedNames.add(saved.check().getCheckName());
                                here.response().addChanges(saved.change());
                                if (!dataset.isMissing) {
                                    saved.check().getWarningsList().forEach(here::warn);
                                }
                            }));
                }));
    }

    private Uni<Optional<DatasetRow>> addAsMissing(DatasetName name, Dataset given, Problems problems) {
        if (!problems.maxLength(NAME, name.db(), MAX_IDENTIFIER)
                || !problems.maxLength(NAME, name.table(), MAX_IDENTIFIER)) {
            return Uni.createFrom().item(Optional.empty());
        }
        Table table = Table.newBuilder()
                .setDbName(name.db())
                .setTableName(name.table())
                .build();
        return sources.lock(problems.path(NAME), name.source())
                .call(source -> store.addAll(source, List.of(table), Schedule.DEFAULT_TEXT, Schedule.DEFAULT_ZONE))
                .chain(() -> store.lockByName(name))
                .invoke(added -> added.ifPresent(row -> {
                    row.isMissing = true;
                    // No column is known to check these against, and they must hold from the table's first run.
                    row.maskedColumns = List.copyOf(given.getMaskedColumnsList());
                }));
    }

    private Uni<?> reportUnknown(DatasetName name, Problems problems) {
        return sources.require(problems.path(NAME), name.source())
                .chain(source -> store.tableNames(Sources.requireActive(source, problems.path(NAME)).id, name.db()))
                .invoke(tables -> problems.add(
                        NAME,
                        Problem.Reason.NOT_FOUND,
                        "unknown table " + name + ": "
                                + (tables.isEmpty()
                                        ? "a scan finds no table in a db named " + Hints.quote(name.db())
                                        : name.db() + " has no table " + Hints.quote(name.table())
                                                + Hints.didYouMean(name.table(), tables)),
                        "name",
                        name));
    }
}
