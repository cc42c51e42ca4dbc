package dev.assay.master.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.master.ShopFixture;
import dev.assay.metadata.account.OwnerReader;
import dev.assay.v1.Access;
import dev.assay.v1.AccessProto;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.AlertRule;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.AuthoringServiceGrpc;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.Check;
import dev.assay.v1.CheckServiceGrpc;
import dev.assay.v1.CreateCheckRequest;
import dev.assay.v1.CreateUserRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.DeleteDataSourceRequest;
import dev.assay.v1.Dimension;
import dev.assay.v1.ListChecksRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.UpdateCheckRequest;
import dev.assay.v1.UpdateUserRequest;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

@QuarkusTest
class SourceLimitsTest extends ShopFixture {
    private AccountServiceGrpc.AccountServiceBlockingStub accounts;
    private String otherSource;
    private String otherOrders;
    private String editor;
    private String token;

    @BeforeEach
    void addLimitedEditor() {
        otherSource = addScannedSource();
        otherOrders = otherSource + ".shop.orders";
        accounts = api.admin(AccountServiceGrpc::newBlockingStub);
        editor = accounts.createUser(user(User.Role.EDITOR, source)).getName();
        token = api.anonymous(AccountServiceGrpc::newBlockingStub)
                .signIn(SignInRequest.newBuilder()
                        .setName(editor)
                        .setPassword("a good password")
                        .build())
                .getToken();
    }

    @Test
    void everyEditorsRpcSaysWhatItWouldChange() {
        List<MethodDescriptor> forEditors = AccessInterceptorTest.served().stream()
                .filter(rpc -> rpc.getOptions().getExtension(AccessProto.access) == Access.ACCESS_EDITOR)
                .toList();

        assertThat(forEditors).isNotEmpty().noneMatch(MethodDescriptor::isClientStreaming);
        assertThat(forEditors)
                .filteredOn(rpc -> !Targets.knows(rpc.getInputType()))
                .extracting(MethodDescriptor::getName)
                .isEmpty();
    }

    @Test
    void editorChangesTheirOwnSourceAndOnlyReadsAnother() {
        Check own = myChecks().createCheck(create(orders, "row_count > 0"));
        Check foreign = addCheck(otherOrders, "row_count > 0");
        long foreignRun = trigger(otherOrders, "2026-03-01").getId();
        RunServiceGrpc.RunServiceBlockingStub myRuns = api.withToken(token, RunServiceGrpc::newBlockingStub);
        long ownRun = myRuns.triggerRun(
                        TriggerRunRequest.newBuilder().setDatasetName(orders).build())
                .getRuns(0)
                .getId();

        assertDenied(() -> myChecks().createCheck(create(otherOrders, "row_count > 1")));
        assertDenied(() -> myChecks()
                .deleteCheck(
                        DeleteCheckRequest.newBuilder().setId(foreign.getId()).build()));
        assertDenied(() -> myChecks()
                .updateCheck(UpdateCheckRequest.newBuilder()
                        .setId(foreign.getId())
                        .setCheck(own)
                        .build()));
        assertDenied(() -> myChecks()
                .batchCreateChecks(BatchCreateChecksRequest.newBuilder()
                        .addChecks(create(orders, "row_count > 2").getCheck())
                        .addChecks(create(otherOrders, "row_count > 2").getCheck())
                        .build()));
        assertDenied(() -> myRuns.cancelRuns(CancelRunsRequest.newBuilder()
                .addRunIds(ownRun)
                .addRunIds(foreignRun)
                .build()));

        myRuns.cancelRuns(CancelRunsRequest.newBuilder().addRunIds(ownRun).build());
        myChecks()
                .deleteCheck(DeleteCheckRequest.newBuilder().setId(own.getId()).build());
        assertThat(checksOf(orders)).isEmpty();
        assertThat(myChecks()
                        .listChecks(ListChecksRequest.newBuilder()
                                .setDatasetName(otherOrders)
                                .build())
                        .getChecksList())
                .extracting(Check::getCheckYml)
                .containsExactly("row_count > 0");
    }

    @Test
    void checkCannotReachIntoAnotherSource() {
        String comparison = "row_count same as orders in " + otherSource;

        assertDenied(() -> myChecks().createCheck(create(orders, comparison)));
        assertDenied(() -> api.withToken(token, AuthoringServiceGrpc::newBlockingStub)
                .tryCheck(TryCheckRequest.newBuilder()
                        .setDatasetName(orders)
                        .setCheckYml(comparison)
                        .build()));
    }

    @Test
    void whatConcernsEveryoneIsRefusedEvenBesideTheirOwnDataset() {
        ApplyServiceGrpc.ApplyServiceBlockingStub apply = api.withToken(token, ApplyServiceGrpc::newBlockingStub);
        ApplyRequest.Builder file = ApplyRequest.newBuilder()
                .addDatasets(AppliedDataset.newBuilder()
                        .setDataset(Dataset.newBuilder().setDatasetName(orders)));

        assertThat(apply.apply(file.build()).getChangesList()).isNotEmpty();
        assertDenied(() -> apply.apply(
                file.addAlertRules(AlertRule.newBuilder().setName("all")).build()));
    }

    @Test
    void everyKindOfRecordLeadsToItsSource() {
        OwnerReader owners = new OwnerReader();
        for (OwnerReader.Kind kind : OwnerReader.Kind.values()) {
            assertThat(api.transaction(() -> owners.sourceNames(kind, List.of(-1L))))
                    .isEmpty();
        }
        try (PlantedDataset planted = new PlantedDataset(api)) {
            long result = planted.result(planted.check("c", Dimension.ACCURACY, 1), "2026-03-01", Result.State.FAIL);
            assertThat(api.transaction(() -> owners.sourceNames(OwnerReader.Kind.RESULT, List.of(result))))
                    .containsExactly(planted.name().replace(".shop.orders", ""));
        }
    }

    @Test
    void limitOutlivesItsLastSourceUntilAnAdminLiftsIt() {
        sources.deleteDataSource(
                DeleteDataSourceRequest.newBuilder().setName(source).build());
        assertDenied(() -> myChecks().createCheck(create(otherOrders, "row_count > 0")));

        assertThat(accounts.updateUser(UpdateUserRequest.newBuilder()
                                .setName(editor)
                                .setUpdateMask(mask("data_source_names"))
                                .build())
                        .getIsLimited())
                .isTrue();
        User lifted = accounts.updateUser(UpdateUserRequest.newBuilder()
                .setName(editor)
                .setUpdateMask(mask("is_limited"))
                .build());

        assertThat(lifted.getIsLimited()).isFalse();
        assertThat(myChecks().createCheck(create(otherOrders, "row_count > 0")).getId())
                .isPositive();
    }

    @Test
    void limitNeedsAnEditorAndSourcesThatExist() {
        assertThat(Api.refused(Status.Code.NOT_FOUND, () -> accounts.createUser(user(User.Role.EDITOR, "nowhere"))))
                .extracting(Problem::getField)
                .containsExactly("user.data_source_names");
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> accounts.createUser(user(User.Role.ADMIN, source)));
    }

    private CheckServiceGrpc.CheckServiceBlockingStub myChecks() {
        return api.withToken(token, CheckServiceGrpc::newBlockingStub);
    }

    private static CreateUserRequest user(User.Role role, String onlySource) {
        return CreateUserRequest.newBuilder()
                .setUser(User.newBuilder()
                        .setName(Api.unique("limited"))
                        .setRole(role)
                        .setPassword("a good password")
                        .addDataSourceNames(onlySource))
                .build();
    }

    private static CreateCheckRequest create(String dataset, String checkYml) {
        return CreateCheckRequest.newBuilder()
                .setCheck(Check.newBuilder().setDatasetName(dataset).setCheckYml(checkYml))
                .build();
    }

    private static void assertDenied(Executable call) {
        Api.refused(Status.Code.PERMISSION_DENIED, call);
    }
}
