package dev.assay.master.apply;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.access.Caller;
import dev.assay.master.alerting.AlertRules;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.catalog.SourceScans;
import dev.assay.master.catalog.Sources;
import dev.assay.master.channel.Channels;
import dev.assay.master.check.Checks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.schedule.ScanScheduler;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Problem;
import dev.assay.v1.Table;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Makes an apply's changes in the open transaction. It goes on after a problem, so that the refusal names them all. */
@ApplicationScoped
class Applier {
    private final Sources sources;
    private final DataSourceStore sourceStore;
    private final SourceScans scans;
    private final Channels channels;
    private final Datasets datasets;
    private final DatasetStore datasetStore;
    private final Checks checks;
    private final AlertRules rules;
    private final Clock clock;

    Applier(
            Sources sources,
            DataSourceStore sourceStore,
            SourceScans scans,
            Channels channels,
            Datasets datasets,
            DatasetStore datasetStore,
            Checks checks,
            AlertRules rules,
            Clock clock) {
        this.sources = sources;
        this.sourceStore = sourceStore;
        this.scans = scans;
        this.channels = channels;
        this.datasets = datasets;
        this.datasetStore = datasetStore;
        this.checks = checks;
        this.rules = rules;
        this.clock = clock;
    }

    Uni<ApplyResponse> apply(ApplyRequest request, Map<String, List<Table>> found, Caller caller) {
        Work work = new Work(caller, new Problems(), ApplyResponse.newBuilder());
        return Steps.forEachIndexed(
                        request.getDataSourcesList(),
                        (source, index) -> applySource(source, work.at("data_sources", index)))
                .call(() -> Steps.forEach(found.entrySet(), scan -> storeScan(scan.getKey(), scan.getValue())))
                .call(() -> Steps.forEachIndexed(
                        request.getChannelsList(),
                        (channel, index) -> channels.apply(
                                        channel,
                                        caller,
                                        work.at("channels", index).problems())
                                .invoke(work.response()::addChanges)))
                // A channel that was refused would be reported again by every check that names it.
                .invoke(work.problems()::throwIfAny)
                .call(() -> Steps.forEachIndexed(
                        request.getDatasetsList(),
                        (dataset, index) -> applyDataset(dataset, work.at("datasets", index))
                                .call(Sql::flushAndForget)))
                .call(() -> applyAlerting(request, work))
                .invoke(work.problems()::throwIfAny)
                .map(ignored -> work.response().build());
    }

    private Uni<?> applyAlerting(ApplyRequest request, Work work) {
        return Steps.forEachIndexed(
                        request.getAlertRulesList(),
                        (rule, index) -> rules.apply(
                                        rule,
                                        work.caller(),
                                        work.at("alert_rules", index).problems())
                                .invoke(work.response()::addChanges)
                                .call(Sql::flushAndForget))
                .call(() -> request.hasDailySummary()
                        ? rules.apply(
                                        request.getDailySummary(),
                                        work.caller(),
                                        work.problems().at("daily_summary"))
                                .invoke(work.response()::addChanges)
                        : Steps.done());
    }

    private Uni<?> applySource(DataSource given, Work work) {
        return sourceStore.lockByName(given.getName().strip()).call(stored -> {
            Sources.Draft draft = sources.draft(given, stored, work.problems());
            work.problems().throwIfAny();
            work.response().addChanges(draft.change());
            return sources.save(draft, work.caller());
        });
    }

    private Uni<?> storeScan(String sourceName, List<Table> tables) {
        return sources.lock("", sourceName)
                .invoke(source -> ScanScheduler.planNextScan(source, clock.instant()))
                .call(source -> scans.store(source, tables));
    }

    private Uni<?> applyDataset(AppliedDataset applied, Work work) {
        DatasetName name =
                DatasetName.parse(applied.getDataset().getDatasetName()).orElseThrow();
        return datasetStore
                .lockByName(name)
                .call(found ->
                        found.isEmpty() ? reportUnknown(name, work.problems()) : configure(found.get(), applied, work));
    }

    private Uni<?> configure(DatasetRow dataset, AppliedDataset applied, Work work) {
        Dataset.Builder given = applied.getDataset().toBuilder();
        if (given.getMaskedColumnsCount() == 0 && !applied.getReplaceMaskedColumns()) {
            given.addAllMaskedColumns(dataset.maskedColumns);
        }
        if (dataset.isMissing) {
            work.warn(Problems.problem(
                    "dataset_name",
                    Problem.Reason.NOT_FOUND,
                    "the last scan did not find " + dataset.datasetName,
                    "name",
                    dataset.datasetName));
        }
        return datasets.configure(dataset, given.build(), work.caller(), work.problems())
                .invoke(work.response()::addChanges)
                .chain(() -> checks.edit(dataset, work.caller()))
                .call(editor -> Steps.forEachIndexed(
                        applied.getChecksList(),
                        (check, index) -> applyCheck(editor, check, work.at("checks", index))));
    }

    private static Uni<?> applyCheck(Checks.Editor editor, Check check, Work work) {
        return editor.put(check, work.problems())
                .invoke(outcome -> outcome.ifPresent(saved -> {
                    work.response().addChanges(saved.change());
                    saved.check().getWarningsList().forEach(work::warn);
                }));
    }

    private Uni<?> reportUnknown(DatasetName name, Problems problems) {
        String field = "dataset_name";
        return sources.require(problems.path(field), name.source())
                .chain(source ->
                        datasetStore.tableNames(Sources.requireActive(source, problems.path(field)).id, name.db()))
                .invoke(tables -> problems.add(
                        field,
                        Problem.Reason.NOT_FOUND,
                        "unknown table " + name + ": "
                                + (tables.isEmpty()
                                        ? "a scan finds no table in a db named " + Hints.quote(name.db())
                                        : name.db() + " has no table " + Hints.quote(name.table())
                                                + Hints.didYouMean(name.table(), tables)),
                        "name",
                        name));
    }

    /** The reply so far, seen from one place in the request. */
    private record Work(Caller caller, Problems problems, ApplyResponse.Builder response) {
        Work at(String list, int index) {
            return new Work(caller, problems.at(list + "[" + index + "]"), response);
        }

        void warn(Problem warning) {
            response.addWarnings(warning.toBuilder().setField(problems.path(warning.getField())));
        }
    }
}
