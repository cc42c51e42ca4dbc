package dev.assay.master.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelServiceGrpc;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.GetChannelRequest;
import dev.assay.v1.GetDataSourceRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.User;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.quarkus.test.junit.QuarkusTest;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class ApplyTest extends ShopFixture {
    private final String fresh = Api.unique("fresh");

    @Test
    void aSecondApplyChangesNothingAndScansNothing() {
        ApplyRequest.Builder file = file("orders", "row_count > 0");
        assertThat(applyWithScan(file).join().getChangesList())
                .extracting(Change::getAction)
                .hasSize(4)
                .containsOnly(Change.Action.CREATED);
        assertThat(dataset(fresh + ".shop.orders").getIsActive()).isTrue();
        assertThat(apply(file).getChangesList()).extracting(Change::getAction).containsOnly(Change.Action.UNCHANGED);
        file.getDataSourcesBuilder(0).clearPassword();
        assertThat(apply(file).getChangesList()).extracting(Change::getAction).containsOnly(Change.Action.UNCHANGED);
    }

    @Test
    void aDryRunSavesNothing() {
        assertThat(applyWithScan(file("orders", "row_count > 0").setValidateOnly(true))
                        .join()
                        .getChangesCount())
                .isEqualTo(4);
        assertNothingSaved();
    }

    @ParameterizedTest
    @CsvSource({
        "ordres, row_count > 0, datasets[0].dataset_name, Did you mean 'orders'",
        "orders, row_cuont > 0, datasets[0].checks[0].check_yml, row_count"
    })
    void aProblemAtTheEndUndoesAllBeforeIt(String table, String checkYml, String field, String hint) {
        Problem problem = problemOf(applyWithScan(file(table, checkYml)));
        assertThat(problem.getField()).isEqualTo(field);
        assertThat(problem.getMessage()).contains(hint);
        assertNothingSaved();
    }

    @Test
    void aWrongPasswordPointsAtThePassword() {
        CompletableFuture<ApplyResponse> applied =
                CompletableFuture.supplyAsync(() -> apply(file("orders", "row_count > 0")));
        worker.fail(worker.lease(), Problem.Reason.SOURCE_LOGIN_REFUSED, "wrong password");
        assertThat(problemOf(applied).getField()).isEqualTo("data_sources[0].password");
        assertNothingSaved();
    }

    @Test
    void aNameThatComesTwiceIsRefused() {
        Check.Builder check = Check.newBuilder().setCheckName("same").setCheckYml("row_count > 0");
        AppliedDataset.Builder twice = AppliedDataset.newBuilder()
                .setDataset(Dataset.newBuilder().setDatasetName(orders))
                .addChecks(check)
                .addChecks(check);
        assertThat(Api.refused(
                                Status.Code.ALREADY_EXISTS,
                                () -> apply(ApplyRequest.newBuilder().addDatasets(twice)))
                        .get(0)
                        .getField())
                .isEqualTo("datasets[0].checks[1].check_name");
        assertThat(Api.refused(
                                Status.Code.ALREADY_EXISTS,
                                () -> apply(file("orders", "row_count > 0").addDataSources(mysql(fresh))))
                        .get(0)
                        .getField())
                .isEqualTo("data_sources[1].name");
    }

    @Test
    void masksSurviveAFileThatDoesNotMentionThem() {
        updateOrders(Dataset.newBuilder().addMaskedColumns("email"));
        AppliedDataset.Builder named =
                AppliedDataset.newBuilder().setDataset(Dataset.newBuilder().setDatasetName(orders));
        apply(ApplyRequest.newBuilder().addDatasets(named));
        assertThat(dataset(orders).getMaskedColumnsList()).containsExactly("email");
        apply(ApplyRequest.newBuilder().addDatasets(named.setReplaceMaskedColumns(true)));
        assertThat(dataset(orders).getMaskedColumnsList()).isEmpty();
    }

    @Test
    void anEditorMayNotApplySourcesOrChannels() {
        Api.refused(
                Status.Code.PERMISSION_DENIED,
                () -> api.as(User.Role.EDITOR, ApplyServiceGrpc::newBlockingStub)
                        .apply(file("orders", "row_count > 0").build()));
    }

    private ApplyRequest.Builder file(String table, String checkYml) {
        return ApplyRequest.newBuilder()
                .addDataSources(mysql(fresh))
                .addChannels(Channel.newBuilder()
                        .setName(fresh)
                        .setType(Channel.Type.WEBHOOK)
                        .setUrl("http://127.0.0.1/hook"))
                .addDatasets(AppliedDataset.newBuilder()
                        .setDataset(Dataset.newBuilder().setDatasetName(fresh + ".shop." + table))
                        .addChecks(Check.newBuilder().setCheckYml(checkYml).addAlertList(fresh)));
    }

    private ApplyResponse apply(ApplyRequest.Builder file) {
        return api.admin(ApplyServiceGrpc::newBlockingStub).apply(file.build());
    }

    private CompletableFuture<ApplyResponse> applyWithScan(ApplyRequest.Builder file) {
        CompletableFuture<ApplyResponse> applied = CompletableFuture.supplyAsync(() -> apply(file));
        worker.answerScan(table("orders"));
        return applied;
    }

    private static Problem problemOf(CompletableFuture<ApplyResponse> applied) {
        return Api.problemsOf((StatusRuntimeException) applied.handle((response, failure) -> failure.getCause())
                        .join())
                .get(0);
    }

    private void assertNothingSaved() {
        Api.refused(
                Status.Code.NOT_FOUND,
                () -> sources.getDataSource(
                        GetDataSourceRequest.newBuilder().setName(fresh).build()));
        Api.refused(
                Status.Code.NOT_FOUND,
                () -> api.admin(ChannelServiceGrpc::newBlockingStub)
                        .getChannel(
                                GetChannelRequest.newBuilder().setName(fresh).build()));
    }
}
