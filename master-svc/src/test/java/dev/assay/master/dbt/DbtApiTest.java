package dev.assay.master.dbt;

import static dev.assay.master.Api.refused;
import static dev.assay.v1.LoadDbtResultsResponse.Outcome.ALREADY_LOADED;
import static dev.assay.v1.LoadDbtResultsResponse.Outcome.LOADED;
import static dev.assay.v1.LoadDbtResultsResponse.Outcome.LOADED_AS_HISTORY;
import static dev.assay.v1.LoadDbtResultsResponse.Outcome.UNKNOWN_TEST;
import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.dbt.Lineages;
import dev.assay.v1.Change;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.DbtNode;
import dev.assay.v1.DbtResult;
import dev.assay.v1.DbtServiceGrpc;
import dev.assay.v1.DbtTest;
import dev.assay.v1.Dependent;
import dev.assay.v1.ImportDbtProjectRequest;
import dev.assay.v1.ImportDbtProjectResponse;
import dev.assay.v1.Lease;
import dev.assay.v1.Lineage;
import dev.assay.v1.LoadDbtResultsRequest;
import dev.assay.v1.LoadDbtResultsResponse.Outcome;
import dev.assay.v1.Result;
import dev.assay.v1.RetryRunRequest;
import dev.assay.v1.Run;
import dev.assay.v1.UpdateCheckRequest;
import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DbtApiTest extends ShopFixture {
    private static final String NO_NULLS = "missing_count(id) = 0";

    private final String project = Api.unique("project");

    @Test
    void aSecondImportKeepsWhatPeopleHaveSetSince() {
        ImportDbtProjectRequest.Builder request = project(test("not_null", NO_NULLS), test("singular", ""));
        send(request.clone().setValidateOnly(true));
        assertThat(checksOf(orders)).isEmpty();
        send(request);
        assertThat(dataset(orders).getIsActive()).isTrue();

        update(only(), Check.newBuilder().setWeight(7).addAlertList("team@example.com"));
        updateOrders(Dataset.newBuilder().setScheduleInterval("@hourly").setIsActive(false));

        assertThat(send(request).getChangesList()).extracting(Change::getAction).containsOnly(Change.Action.UNCHANGED);
        assertThat(only().getWeight()).isEqualTo(7);
        assertThat(only().getAlertListList()).containsExactly("team@example.com");
        assertThat(dataset(orders).getIsActive()).isFalse();
    }

    @Test
    void onlyPruningDeletesAndOnlyTheChecksOfTestsThatAreGone() {
        addCheck(Check.newBuilder().setDatasetName(orders).setCheckName("ours").setCheckYml("row_count > 0"));
        send(project(test("kept", NO_NULLS), test("gone", NO_NULLS), test("renamed", NO_NULLS)));
        ImportDbtProjectRequest.Builder smaller =
                project(test("kept", NO_NULLS), test("renamed", NO_NULLS).setCheckName("new name"));

        for (boolean prune : List.of(false, false, true)) {
            assertThat(checksOf(orders)).extracting(Check::getCheckName).contains("gone", "renamed");
            assertThat(send(smaller.setPrune(prune)).getStaleChecksList())
                    .containsExactlyInAnyOrder(orders + ": gone", orders + ": renamed");
        }
        assertThat(checksOf(orders))
                .extracting(Check::getCheckName)
                .containsExactlyInAnyOrder("ours", "kept", "new name");
        assertThat(send(smaller).getStaleChecksList()).isEmpty();
    }

    @Test
    void pruningSparesATestWhoseTableWasNotFound() {
        send(project(test("unbuilt", NO_NULLS)));
        send(project(test("unbuilt", "").clearDatasetName())
                .addNodes(node("other", "model", "").setDatasetName(orders))
                .setPrune(true));
        assertThat(only().getCheckYml()).isEqualTo(NO_NULLS);
    }

    @Test
    void workersNeverRunATestThatOnlyDbtCanRun() {
        send(project(test("not_null", NO_NULLS), test("singular", "")).addAlertList("team@example.com"));
        assertThat(load(NOON, "singular", FAIL)).isEqualTo(LOADED);
        assertThat(checksOf(orders))
                .extracting(Check::getCheckName, Check::getIsExternal, Check::getAlertListList)
                .containsExactly(
                        tuple("not_null", false, List.of("team@example.com")),
                        tuple("singular", true, List.of("team@example.com")));
        assertThat(stored("result", "state, alert_tag")).containsExactly("FAIL PENDING");

        trigger(orders, "");
        Lease lease = worker.lease();
        assertThat(lease.getJob().getRunChecks().getTasksList()).hasSize(1);
        worker.finish(lease, PASS, 0);

        Check external = checksOf(orders).get(1);
        update(external, Check.newBuilder().setWeight(3));
        refused(Code.INVALID_ARGUMENT, () -> update(external, Check.newBuilder().setCheckYml(NO_NULLS)));
    }

    @Test
    void aRetryOfDbtsRunHandsWorkersTheTestsThatTheyCanRun() {
        send(project(test("not_null", NO_NULLS), test("singular", "")));
        load(NOON.minusSeconds(60), "singular", ERROR);
        assertThat(refused(Code.FAILED_PRECONDITION, this::retryLatestRun))
                .singleElement()
                .satisfies(problem -> assertThat(problem.getMessage()).contains("dbt's own tests"));

        load(NOON, ERROR, "singular", "not_null");
        assertThat(retryLatestRun().getTrigger()).isEqualTo(Run.Trigger.MANUAL);
        Lease lease = worker.lease();
        assertThat(lease.getJob().getRunChecks().getTasksList()).hasSize(1);
        worker.finish(lease, PASS, 0);
    }

    @Test
    void aCheckFollowsItsTestInAndOutOfWhatWorkersCanRun() {
        send(project(test("changing", NO_NULLS)));
        send(project(test("changing", "")));
        assertThat(only().getIsExternal()).isTrue();
        send(project(test("changing", NO_NULLS)));
        assertThat(only().getIsExternal()).isFalse();
        assertThat(only().getCheckYml()).isEqualTo(NO_NULLS);
    }

    @Test
    void aRunIsLoadedOnceAndNeverOverALaterOne() {
        send(project(test("not_null", NO_NULLS)));
        Instant earlier = NOON.minusSeconds(60);
        assertThat(load(earlier, "not_null", FAIL)).isEqualTo(LOADED);
        assertThat(load(earlier, "not_null", FAIL)).isEqualTo(ALREADY_LOADED);
        assertThat(load(NOON, "not_null", PASS)).isEqualTo(LOADED);
        assertThat(load(earlier, "not_null", FAIL)).isEqualTo(ALREADY_LOADED);
        assertThat(load(NOON, "absent", FAIL)).isEqualTo(UNKNOWN_TEST);
        refused(Code.INVALID_ARGUMENT, () -> load(NOON.plus(Duration.ofDays(8)), "not_null", PASS));

        assertThat(stored("result", "state")).containsExactly("FAIL", "PASS");
        assertThat(only().getStatus().getState()).isEqualTo(PASS);
    }

    @Test
    void neitherASkipNorAnOldRunOverrulesAWorkersVerdict() {
        send(project(test("not_null", NO_NULLS)));
        trigger(orders, "");
        worker.finish(worker.lease(), PASS, 0);
        assertThat(load(NOON, "not_null", Result.State.SKIPPED)).isEqualTo(ALREADY_LOADED);
        assertThat(load(NOON.minus(Duration.ofDays(3)), "not_null", FAIL)).isEqualTo(LOADED_AS_HISTORY);
        assertThat(only().getStatus().getState()).isEqualTo(PASS);
    }

    @Test
    void aLongLineageKeepsItsNearestModelsAndItsExposuresAndSurvivesACycle() {
        ImportDbtProjectRequest.Builder request =
                project().addNodes(node("m0", "model", "m150").setDatasetName(orders));
        for (int index = 1; index <= 150; index++) {
            request.addNodes(node("m" + index, "model", "m" + (index - 1)));
        }
        send(request.addNodes(node("board", "exposure", "m150")).addNodes(node("apart", "model", "unknown")));

        long id = dataset(orders).getId();
        Lineage lineage = lineages(id).getOrDefault(id, Lineage.getDefaultInstance());
        assertThat(lineage.getTotalSize()).isEqualTo(151);
        assertThat(lineage.getDependentsList())
                .extracting(Dependent::getName)
                .hasSize(100)
                .startsWith("m1", "m2")
                .endsWith("m99", "board");

        send(project().addNodes(node("m0", "model", "").setDatasetName(orders)));
        assertThat(lineages(id)).isEmpty();
    }

    private Map<Long, Lineage> lineages(long datasetId) {
        return api.transaction(() -> Lineages.of(List.of(datasetId)));
    }

    private static DbtNode.Builder node(String name, String kind, String parent) {
        return DbtNode.newBuilder()
                .setUniqueId(name)
                .setName(name)
                .setKind(kind)
                .addParents(parent);
    }

    private DbtTest.Builder test(String name, String checkYml) {
        return DbtTest.newBuilder()
                .setUniqueId("test." + project + "." + name)
                .setDatasetName(orders)
                .setCheckName(name)
                .setCheckYml(checkYml);
    }

    private ImportDbtProjectRequest.Builder project(DbtTest.Builder... tests) {
        ImportDbtProjectRequest.Builder request =
                ImportDbtProjectRequest.newBuilder().setProject(project);
        List.of(tests).forEach(request::addTests);
        return request;
    }

    private ImportDbtProjectResponse send(ImportDbtProjectRequest.Builder request) {
        return api.admin(DbtServiceGrpc::newBlockingStub).importDbtProject(request.build());
    }

    private Outcome load(Instant time, String name, Result.State state) {
        return load(time, state, name).get(0);
    }

    private List<Outcome> load(Instant time, Result.State state, String... names) {
        LoadDbtResultsRequest.Builder request =
                LoadDbtResultsRequest.newBuilder().setRunTime(Times.timestamp(time));
        for (String name : names) {
            request.addResults(DbtResult.newBuilder()
                    .setUniqueId("test." + project + "." + name)
                    .setState(state));
        }
        return api.admin(DbtServiceGrpc::newBlockingStub)
                .loadDbtResults(request.build())
                .getOutcomesList();
    }

    private Run retryLatestRun() {
        List<String> ids = stored("run", "id");
        return runs.retryRun(RetryRunRequest.newBuilder()
                .setRunId(Long.parseLong(ids.get(ids.size() - 1)))
                .build());
    }

    private void update(Check stored, Check.Builder change) {
        checks.updateCheck(UpdateCheckRequest.newBuilder()
                .setId(stored.getId())
                .setCheck(change)
                .build());
    }

    private Check only() {
        assertThat(checksOf(orders)).hasSize(1);
        return checksOf(orders).get(0);
    }
}
