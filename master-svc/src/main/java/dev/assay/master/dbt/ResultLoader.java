package dev.assay.master.dbt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.check.Checks;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Interval;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.metadata.dbt.DbtTestStore;
import dev.assay.metadata.dbt.DbtTestStore.Loaded;
import dev.assay.metadata.dbt.DbtTestStore.Located;
import dev.assay.metadata.dbt.KnownTest;
import dev.assay.v1.DbtResult;
import dev.assay.v1.Dimension;
import dev.assay.v1.LoadDbtResultsRequest;
import dev.assay.v1.LoadDbtResultsResponse;
import dev.assay.v1.LoadDbtResultsResponse.Outcome;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stores dbt's verdicts as runs that need no worker, in the open transaction. */
@ApplicationScoped
class ResultLoader {
    private static final int MAX_REASON = 1000;
    private static final int MAX_INHERITED_ALERTS = 40;
    private static final int MAX_SQL = 65_536;

    private final Datasets datasets;
    private final Checks checks;
    private final CheckStore checkStore;
    private final DbtTestStore store;
    private final RunQueue queue;
    private final AuditLog audit;
    private final Clock clock;

    ResultLoader(
            Datasets datasets,
            Checks checks,
            CheckStore checkStore,
            DbtTestStore store,
            RunQueue queue,
            AuditLog audit,
            Clock clock) {
        this.datasets = datasets;
        this.checks = checks;
        this.checkStore = checkStore;
        this.store = store;
        this.queue = queue;
        this.audit = audit;
        this.clock = clock;
    }

    Uni<LoadDbtResultsResponse> load(LoadDbtResultsRequest request, Caller caller) {
        return new Load(request, caller).run();
    }

    private final class Load {
        private final LoadDbtResultsRequest request;
        private final Caller caller;
        private final Instant runTime;
        private final Map<String, DbtResult> byKey = new LinkedHashMap<>();
        private final Map<String, Outcome> outcomes = new HashMap<>();

        Load(LoadDbtResultsRequest request, Caller caller) {
            this.request = request;
            this.caller = caller;
            this.runTime = Instant.ofEpochSecond(
                            request.getRunTime().getSeconds(),
                            request.getRunTime().getNanos())
                    .truncatedTo(ChronoUnit.MICROS);
            request.getResultsList().forEach(result -> byKey.put(Digests.sha256(result.getUniqueId()), result));
        }

        Uni<LoadDbtResultsResponse> run() {
            return store.withKeys(byKey.keySet())
                    .map(this::byDataset)
                    .chain(all -> Steps.forEach(
                            all.entrySet(),
                            tests -> datasets.lock(tests.getKey())
                                    .chain(dataset -> loadNew(dataset, tests.getValue()))
                                    .call(Sql::flushAndForget)))
                    .map(ignored -> LoadDbtResultsResponse.newBuilder()
                            .addAllOutcomes(byKey.keySet().stream()
                                    .map(key -> outcomes.getOrDefault(key, Outcome.UNKNOWN_TEST))
                                    .toList())
                            .build());
        }

        private Map<Long, List<KnownTest>> byDataset(List<Located> found) {
            List<String> sources = request.getDataSourceNamesList();
            return found.stream()
                    .filter(located -> sources.isEmpty() || sources.contains(located.sourceName()))
                    .collect(groupingBy(located -> located.test().key()))
                    .values()
                    .stream()
                    .map(this::theOnly)
                    .collect(groupingBy(KnownTest::datasetId, TreeMap::new, toList()));
        }

        private KnownTest theOnly(List<Located> places) {
            KnownTest test = places.get(0).test();
            if (places.size() > 1) {
                throw Refusal.of(
                        "data_source_names",
                        Problem.Reason.INVALID,
                        "must name the source that dbt ran on, since "
                                + result(test).getUniqueId()
                                + " was imported into "
                                + places.stream()
                                        .map(Located::sourceName)
                                        .sorted()
                                        .collect(joining(" and ")));
            }
            return test;
        }

        private Uni<?> loadNew(DatasetRow dataset, List<KnownTest> tests) {
            tests.forEach(test -> outcomes.put(test.key(), Outcome.ALREADY_LOADED));
            return store.lastLoaded(dataset.id)
                    .map(last -> tests.stream()
                            // That dbt skipped a test must not replace what a worker found.
                            .filter(test -> !test.isConverted() || result(test).getState() != Result.State.SKIPPED)
                            .filter(test -> isNew(mark(test), last.get(test.key())))
                            .toList())
                    .chain(fresh -> fresh.isEmpty()
                            ? Steps.done()
                            : load(dataset, fresh).replaceWithVoid());
        }

        private Uni<?> load(DatasetRow dataset, List<KnownTest> tests) {
            // The date that a run by hand would have had then, so that dbt and the workers take turns on one check.
            Schedule schedule = PartitionRuns.intervals(dataset);
            Interval interval = schedule.before(schedule.holding(Collections.min(List.of(runTime, clock.instant()))));
            Map<Long, Result> byCheck = new HashMap<>();
            Map<Long, String> keys = new HashMap<>();
            return checkStore
                    .ofDataset(dataset.id)
                    .map(own -> own.stream()
                            .flatMap(check -> check.alertList.stream())
                            .distinct()
                            .limit(MAX_INHERITED_ALERTS)
                            .toList())
                    .chain(alerts -> checks.edit(dataset, caller)
                            .chain(editor -> Steps.forEach(
                                    tests,
                                    test -> check(editor, test, alerts)
                                            .invoke(check -> {
                                                byCheck.put(check.id, describe(result(test), check));
                                                keys.put(check.id, test.key());
                                            })
                                            .call(() -> store.markLoaded(test, mark(test))))))
                    .chain(() -> checkStore.statuses(keys.keySet()))
                    .invoke(statuses -> keys.forEach((checkId, key) -> outcomes.put(
                            key,
                            Optional.ofNullable(statuses.get(checkId))
                                            .filter(status -> !status.executionDate.isBefore(interval.end()))
                                            .isPresent()
                                    ? Outcome.LOADED_AS_HISTORY
                                    : Outcome.LOADED)))
                    .chain(() -> queue.addEnded(dataset, interval, Run.Trigger.DBT, byCheck))
                    .chain(() -> audit.record(caller, "dbt.load", dataset.datasetName, tests.size() + " results"));
        }

        private Uni<CheckRow> check(Checks.Editor editor, KnownTest test, List<String> alertsOfDataset) {
            Optional<CheckRow> stored = editor.named(test.checkName());
            return new TestChecks(editor, request.getAlertListList())
                    .save(
                            test.checkName(),
                            stored.map(check -> check.checkYml).orElse(TestChecks.EXTERNAL),
                            stored.isEmpty() || stored.get().isExternal ? test.owner() : "",
                            Dimension.DIMENSION_UNSPECIFIED,
                            alertsOfDataset)
                    .map(saved -> editor.named(test.checkName()).orElseThrow());
        }

        private DbtResult result(KnownTest test) {
            return requireNonNull(byKey.get(test.key()));
        }

        private Loaded mark(KnownTest test) {
            return new Loaded(
                    runTime,
                    Digests.sha256(
                            request.getInvocationId() + " " + result(test).getStateValue()));
        }
    }

    private static boolean isNew(Loaded given, @Nullable Loaded last) {
        return last == null || !(given.equals(last) || given.runTime().isBefore(last.runTime()));
    }

    private static Result describe(DbtResult found, CheckRow check) {
        String reason = found.getMessage().isBlank() && found.getState() == Result.State.SKIPPED
                ? "dbt skipped this test"
                : found.getMessage().strip();
        Result.Builder result = Result.newBuilder()
                .setState(found.getState())
                .setReason(Texts.cut(reason, MAX_REASON))
                .setCheckAttribute(
                        check.isExternal
                                ? ""
                                : StoredCheck.inspect(check.checkYml).threshold())
                .setDetail(ResultDetail.newBuilder().setSql(Texts.cut(found.getSql(), MAX_SQL)));
        if (found.hasFailures()) {
            result.setResultValue(found.getFailures());
        }
        return result.build();
    }
}
