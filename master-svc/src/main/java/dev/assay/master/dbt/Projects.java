package dev.assay.master.dbt;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.check.CheckMessages;
import dev.assay.master.check.Checks;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.dbt.DbtTestStore;
import dev.assay.metadata.dbt.KnownTest;
import dev.assay.metadata.dbt.Lineages;
import dev.assay.v1.Change;
import dev.assay.v1.Dataset;
import dev.assay.v1.DbtTest;
import dev.assay.v1.ImportDbtProjectRequest;
import dev.assay.v1.ImportDbtProjectResponse;
import dev.assay.v1.Lineage;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Saves a dbt project, in the open transaction. */
@ApplicationScoped
class Projects {
    private final Datasets datasets;
    private final Checks checks;
    private final CheckStore checkStore;
    private final DbtTestStore store;
    private final AuditLog audit;

    Projects(Datasets datasets, Checks checks, CheckStore checkStore, DbtTestStore store, AuditLog audit) {
        this.datasets = datasets;
        this.checks = checks;
        this.checkStore = checkStore;
        this.store = store;
        this.audit = audit;
    }

    Uni<ImportDbtProjectResponse> save(ImportDbtProjectRequest request, Map<String, Lineage> lineages, Caller caller) {
        return new Import(request, caller).run(lineages);
    }

    private final class Import {
        private final ImportDbtProjectRequest request;
        private final Caller caller;
        private final ImportDbtProjectResponse.Builder response = ImportDbtProjectResponse.newBuilder();
        private final Set<String> projectKeys = new HashSet<>();
        private final Set<Long> sourceIds = new HashSet<>();
        private final Map<Long, Lineage> lineageById = new HashMap<>();
        private final Map<Long, List<DbtTest>> testsById = new HashMap<>();

        Import(ImportDbtProjectRequest request, Caller caller) {
            this.request = request;
            this.caller = caller;
            request.getTestsList().forEach(test -> projectKeys.add(Digests.sha256(test.getUniqueId())));
        }

        Uni<ImportDbtProjectResponse> run(Map<String, Lineage> lineages) {
            return findDatasets(lineages)
                    .chain(() -> store.ofProject(request.getProject(), sourceIds))
                    .map(known -> known.stream().collect(groupingBy(KnownTest::datasetId)))
                    .chain(known -> {
                        Set<Long> ids = new TreeSet<>(testsById.keySet());
                        ids.addAll(known.keySet());
                        return Steps.forEach(
                                ids,
                                id -> saveDataset(id, known.getOrDefault(id, List.of()))
                                        .call(Sql::flushAndForget));
                    })
                    .chain(this::saveLineage)
                    .map(ignored -> response.build());
        }

        private Uni<Void> findDatasets(Map<String, Lineage> lineages) {
            Map<String, List<DbtTest>> tests = request.getTestsList().stream()
                    .filter(test -> !test.getDatasetName().isEmpty())
                    .collect(groupingBy(DbtTest::getDatasetName));
            Set<String> names = new TreeSet<>(lineages.keySet());
            names.addAll(tests.keySet());
            return Steps.forEach(
                    names,
                    name -> datasets.require("dataset_name", name)
                            .invoke(dataset -> {
                                sourceIds.add(dataset.dataSourceId);
                                Optional.ofNullable(lineages.get(name))
                                        .filter(lineage -> lineage.getTotalSize() > 0)
                                        .ifPresent(lineage -> lineageById.put(dataset.id, lineage));
                                Optional.ofNullable(tests.get(name)).ifPresent(own -> testsById.put(dataset.id, own));
                            })
                            .call(Sql::flushAndForget));
        }

        private Uni<?> saveDataset(long id, List<KnownTest> known) {
            List<DbtTest> tests = testsById.getOrDefault(id, List.of());
            Set<String> wereConverted = known.stream()
                    .filter(KnownTest::isConverted)
                    .map(KnownTest::checkName)
                    .collect(toSet());
            return datasets.lock(id)
                    .call(dataset -> switchOn(dataset, tests))
                    .chain(dataset -> checks.edit(dataset, caller)
                            .call(editor -> Steps.forEach(tests, test -> saveCheck(editor, test, wereConverted)))
                            .call(editor -> saveTests(dataset, editor, tests, known)));
        }

        // One that someone has set up, or switched off, stays as it is.
        private Uni<?> switchOn(DatasetRow dataset, List<DbtTest> tests) {
            if (dataset.revision != DatasetStore.FIRST_REVISION
                    || tests.stream().allMatch(test -> test.getCheckYml().isEmpty())) {
                return Steps.done();
            }
            Problems problems = new Problems();
            Dataset settings = Dataset.newBuilder()
                    .setScheduleInterval(dataset.scheduleInterval)
                    .setTimeZone(dataset.timeZone)
                    .addAllMaskedColumns(dataset.maskedColumns)
                    .build();
            return datasets.configure(dataset, settings, caller, problems)
                    .invoke(problems::throwIfAny)
                    .invoke(response::addChanges);
        }

        private Uni<?> saveCheck(Checks.Editor editor, DbtTest test, Set<String> wereConverted) {
            String name = test.getCheckName().strip();
            boolean isConverted = !test.getCheckYml().isEmpty();
            // A check that an earlier import made no longer says what the test says, so dbt alone must judge.
            boolean isHandedBack =
                    wereConverted.contains(name) && editor.named(name).isPresent();
            if (!isConverted && !isHandedBack) {
                return Steps.done();
            }
            return new TestChecks(editor, request.getAlertListList())
                    .save(
                            name,
                            isConverted ? test.getCheckYml() : TestChecks.EXTERNAL,
                            test.getOwner(),
                            test.getDimension(),
                            List.of())
                    .invoke(saved -> response.addChanges(saved.change()));
        }

        private Uni<?> saveTests(DatasetRow dataset, Checks.Editor editor, List<DbtTest> tests, List<KnownTest> known) {
            List<KnownTest> kept = new ArrayList<>(tests.stream()
                    .map(test -> new KnownTest(
                            Digests.sha256(test.getUniqueId()),
                            dataset.id,
                            test.getCheckName().strip(),
                            test.getOwner().strip(),
                            !test.getCheckYml().isEmpty(),
                            false))
                    .toList());
            Set<String> keys = new HashSet<>(kept.stream().map(KnownTest::key).toList());
            Set<String> names =
                    new HashSet<>(kept.stream().map(KnownTest::checkName).toList());
            List<String> dropped = new ArrayList<>();
            List<CheckRow> pruned = new ArrayList<>();
            for (KnownTest old : known) {
                // A table that is missing, or a manifest of another target, must not cost the checks their history.
                if (!keys.contains(old.key()) && (projectKeys.contains(old.key()) || dataset.isMissing)) {
                    kept.add(old.asStale());
                    continue;
                }
                Optional<CheckRow> stale = editor.named(old.checkName())
                        .filter(check -> old.isConverted() || check.isExternal)
                        .filter(check -> names.add(check.checkName));
                stale.ifPresent(
                        check -> response.addStaleChecks(CheckMessages.fullName(dataset.datasetName, check.checkName)));
                if (stale.isPresent() && !request.getPrune()) {
                    kept.add(keys.contains(old.key()) ? renamed(old) : old.asStale());
                    continue;
                }
                stale.ifPresent(pruned::add);
                if (!keys.contains(old.key())) {
                    dropped.add(old.key());
                }
            }
            kept.removeAll(new HashSet<>(known));
            return store.delete(dataset.id, dropped)
                    .chain(() -> store.save(request.getProject(), kept))
                    .chain(() -> Steps.forEach(pruned, check -> delete(dataset, check)));
        }

        private Uni<?> delete(DatasetRow dataset, CheckRow check) {
            return checkStore
                    .delete(check)
                    .call(() -> audit.record(
                            caller, "check.delete", CheckMessages.fullName(dataset.datasetName, check.checkName), ""));
        }

        private Uni<?> saveLineage() {
            return Lineages.replace(request.getProject(), sourceIds, lineageById)
                    .map(action -> Change.newBuilder()
                            .setKind("lineage")
                            .setName(request.getProject())
                            .setAction(action)
                            .build())
                    .invoke(response::addChanges)
                    .call(change -> change.getAction() == Change.Action.UNCHANGED
                            ? Steps.done()
                            : audit.record(caller, change));
        }
    }

    /** Keeps track of the check that a test had under its former name. */
    private static KnownTest renamed(KnownTest old) {
        return new KnownTest(
                Digests.sha256(old.key() + old.checkName()),
                old.datasetId(),
                old.checkName(),
                old.owner(),
                old.isConverted(),
                true);
    }
}
