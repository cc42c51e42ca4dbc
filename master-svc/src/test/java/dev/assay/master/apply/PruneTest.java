package dev.assay.master.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.v1.AlertMatch;
import dev.assay.v1.AlertRule;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.ExportRequest;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Pruning;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PruneTest extends ShopFixture {
    private static final Pruning DATASETS =
            Pruning.newBuilder().setDatasets(true).build();

    private final String hook = Api.unique("hook");

    @Test
    void aDryRunGivesOldAndNewValuesButNeverASecret() {
        apply(ordersWith(check("kept")).addChannels(webhook("http://127.0.0.1/first-key")));
        ApplyRequest before = export();

        ApplyResponse response = apply(ordersWith(check("kept").setWeight(7).addAlertList(hook))
                .addChannels(webhook("http://127.0.0.1/second-key"))
                .setValidateOnly(true));

        assertThat(response.getChangesList())
                .flatExtracting(Change::getDifferencesList)
                .map(field -> field.getField() + " " + field.getOldValue() + ">" + field.getNewValue())
                .containsExactly("url >", "weight 1>7", "alert_list >[" + hook + "]");
        assertThat(response.toString()).doesNotContain("-key");
        assertThat(export()).isEqualTo(before);
    }

    @Test
    void pruningRemovesWhatTheDryRunListedAndNothingInOtherSources() {
        String elsewhere = addScannedSource() + ".shop.orders";
        String customers = source + ".shop.customers";
        addCheck(elsewhere, "row_count > 0");
        apply(ordersWith(check("kept"), check("dropped"))
                .addDatasets(AppliedDataset.newBuilder()
                        .setDataset(Dataset.newBuilder()
                                .setDatasetName(customers)
                                .setTimeZone("Asia/Shanghai")
                                .addMaskedColumns("email"))
                        .addChecks(check("also dropped"))));
        trigger(customers, "2026-03-01");
        ApplyRequest.Builder file = ordersWith(check("kept")).setPrune(DATASETS);

        List<String> listed = deleted(apply(file.clone().setValidateOnly(true)));
        assertThat(checksOf(orders)).hasSize(2);

        assertThat(deleted(apply(file)))
                .isEqualTo(listed)
                .containsExactly(customers, customers + ": also dropped", orders + ": dropped");
        assertThat(checksOf(orders)).map(Check::getCheckName).containsExactly("kept");
        assertThat(checksOf(elsewhere)).hasSize(1);
        assertThat(dataset(customers).getIsActive()).isFalse();
        assertThat(dataset(customers).getTimeZone()).isEqualTo("UTC");
        assertThat(dataset(customers).getMaskedColumnsList()).containsExactly("email");
        assertThat(deleted(apply(file))).isEmpty();
    }

    @Test
    void builtInAndExternalChecksAreNeitherExportedNorPruned() {
        apply(ordersWith(check("kept"), check("first"), check("second")));
        String ofOrders = " AND dataset_id = " + dataset(orders).getId();
        api.metadata()
                .execute(
                        "UPDATE dataset_check SET is_external = TRUE WHERE check_name = 'second'" + ofOrders,
                        "UPDATE dataset_check SET check_name = '" + PartitionStore.ARRIVAL_CHECK
                                + "' WHERE check_name = 'first'" + ofOrders);

        assertThat(deleted(apply(ordersWith(check("kept")).setPrune(DATASETS)))).isEmpty();

        assertThat(stored("dataset_check", "check_name")).hasSize(3);
        assertThat(export(source).getDatasets(0).getChecksList())
                .map(Check::getCheckName)
                .containsExactly("kept");
    }

    @Test
    void aCheckConvertedFromDbtStaysAndKeepsItsDatasetOn() {
        apply(ordersWith(check("not_null_id"), check("dropped")));
        String test = "SHA2('" + source + "', 256), " + dataset(orders).getId();
        api.metadata()
                .execute("INSERT INTO dbt_test (test_key, dataset_id, project, check_name, owner, is_converted,"
                        + " is_stale) VALUES (" + test + ", 'pruning', 'not_null_id', '', TRUE, FALSE)");
        ApplyRequest.Builder file = ordersWith().setPrune(DATASETS);
        file.getDatasetsBuilder(0).getDatasetBuilder().setDatasetName(source + ".shop.customers");

        assertThat(deleted(apply(file))).containsExactly(orders + ": dropped");
        assertThat(dataset(orders).getIsActive()).isTrue();
    }

    @Test
    void aChannelThatOnlyAnExternalCheckUsesIsNotPruned() {
        ApplyRequest.Builder file = ordersWith()
                .addAllChannels(export().getChannelsList())
                .setPrune(DATASETS.toBuilder().setChannels(true));
        apply(ordersWith(check("of dbt").addAlertList(hook)).addChannels(webhook("http://127.0.0.1/")));
        long id = dataset(orders).getId();
        api.metadata().execute("UPDATE dataset_check SET is_external = TRUE WHERE dataset_id = " + id);

        assertThat(refusal(file)).contains(hook, "of dbt");
    }

    @Test
    void aChannelThatIsStillUsedStopsTheWholeApply() {
        apply(ordersWith(check("kept").addAlertList(hook), check("dropped")).addChannels(webhook("http://127.0.0.1/")));
        ApplyRequest.Builder file = ordersWith(check("kept").addAlertList(hook), check("new"))
                .addAllChannels(export().getChannelsList().stream()
                        .filter(channel -> !channel.getName().equals(hook))
                        .toList())
                .setPrune(DATASETS.toBuilder().setChannels(true));

        assertThat(refusal(file)).contains(hook, orders + ": kept");
        assertThat(checksOf(orders)).map(Check::getCheckName).containsExactly("kept", "dropped");

        file.getDatasetsBuilder(0).getChecksBuilder(0).clearAlertList();
        assertThat(deleted(apply(file))).containsExactly(hook, orders + ": dropped");
        assertThat(export().getChannelsList()).map(Channel::getName).doesNotContain(hook);
    }

    @Test
    void aSourceGoesOnlyByForceAndWithItsRule() {
        String rule = Api.unique("rule");
        addScannedSource();
        apply(ordersWith(check("one"))
                .addAlertRules(AlertRule.newBuilder()
                        .setName(rule)
                        .setMatch(AlertMatch.newBuilder().addSources(source))));
        ApplyRequest whole = export();
        ApplyRequest.Builder file = ApplyRequest.newBuilder()
                .addAllDataSources(whole.getDataSourcesList().stream()
                        .filter(stored -> !stored.getName().equals(source))
                        .toList())
                .addAllAlertRules(whole.getAlertRulesList().stream()
                        .filter(stored -> !stored.getName().equals(rule))
                        .toList())
                .setPrune(Pruning.newBuilder().setDataSources(true));

        assertThat(refusal(file)).contains("the alert rule " + rule);
        file.getPruneBuilder().setAlertRules(true);
        assertThat(refusal(file)).contains(source + " with its 1 checks", "--force");
        assertThat(apply(file.clone().setValidateOnly(true)).getWarningsList()).hasSize(1);
        file.getPruneBuilder().setForce(true);

        assertThat(deleted(apply(file))).containsExactly(source, rule, orders + ": one");
        assertThat(export(source).getDataSourcesList()).isEmpty();
    }

    @Test
    void aFileThatLostMostOfItsChecksOrEverythingIsRefused() {
        apply(ordersWith(
                IntStream.range(0, 12).mapToObj(index -> check("c" + index)).toArray(Check.Builder[]::new)));

        assertThat(refusal(ordersWith(check("c0")).setPrune(DATASETS))).contains("11 of the 12 checks");
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> apply(
                        ApplyRequest.newBuilder().setPrune(DATASETS.toBuilder().setForce(true))));
        assertThat(checksOf(orders)).hasSize(12);
    }

    @Test
    void anEditorCannotPruneChannels() {
        ApplyRequest file = ordersWith(check("kept"))
                .setPrune(Pruning.newBuilder().setChannels(true))
                .build();

        Api.refused(
                Status.Code.PERMISSION_DENIED,
                () -> api.as(User.Role.EDITOR, ApplyServiceGrpc::newBlockingStub)
                        .apply(file));
    }

    @Test
    void anExportOfLargeChecksComesInPagesThatMissNothing() {
        String padding = "\n# " + "x".repeat(60_000);
        ApplyRequest.Builder file = ordersWith(IntStream.range(0, 10)
                .mapToObj(index -> check("c" + index).setCheckYml("row_count > 0" + padding))
                .toArray(Check.Builder[]::new));
        file.addDatasets(file.getDatasets(0).toBuilder()
                .setDataset(Dataset.newBuilder().setDatasetName(source + ".shop.customers")));
        apply(file);

        ExportRequest.Builder request = ExportRequest.newBuilder().addDataSourceNames(source);
        assertThat(page(request.setPageToken(page(request).getNextPageToken()))
                        .getConfiguration()
                        .getDatasetsCount())
                .isEqualTo(1);
        assertThat(export(source).getDatasetsList())
                .map(AppliedDataset::getChecksCount)
                .containsExactly(10, 10);
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> page(request.setPageToken("after-%")));
    }

    private static Check.Builder check(String name) {
        return Check.newBuilder().setCheckName(name).setCheckYml("row_count > 0");
    }

    private Channel.Builder webhook(String url) {
        return Channel.newBuilder().setName(hook).setType(Channel.Type.WEBHOOK).setUrl(url);
    }

    private ApplyRequest.Builder ordersWith(Check.Builder... all) {
        AppliedDataset.Builder dataset =
                AppliedDataset.newBuilder().setDataset(Dataset.newBuilder().setDatasetName(orders));
        List.of(all).forEach(dataset::addChecks);
        return ApplyRequest.newBuilder().addDatasets(dataset);
    }

    private ApplyResponse apply(ApplyRequest.Builder file) {
        return api.admin(ApplyServiceGrpc::newBlockingStub).apply(file.build());
    }

    private String refusal(ApplyRequest.Builder file) {
        List<Problem> problems = Api.refused(Status.Code.FAILED_PRECONDITION, () -> apply(file));
        return problems.get(0).getMessage();
    }

    private ExportResponse page(ExportRequest.Builder request) {
        return api.as(User.Role.VIEWER, ApplyServiceGrpc::newBlockingStub).export(request.build());
    }

    private ApplyRequest export(String... sourceNames) {
        ExportRequest.Builder request = ExportRequest.newBuilder().addAllDataSourceNames(List.of(sourceNames));
        ApplyRequest.Builder whole = ApplyRequest.newBuilder();
        do {
            ExportResponse page = page(request);
            whole.mergeFrom(page.getConfiguration());
            request.setPageToken(page.getNextPageToken());
        } while (!request.getPageToken().isEmpty());
        return whole.build();
    }

    private static List<String> deleted(ApplyResponse response) {
        return response.getChangesList().stream()
                .filter(change -> change.getAction() == Change.Action.DELETED)
                .map(Change::getName)
                .toList();
    }
}
