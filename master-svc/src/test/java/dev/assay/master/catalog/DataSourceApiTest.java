package dev.assay.master.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.CreateDataSourceRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.DeleteDataSourceRequest;
import dev.assay.v1.GetDataSourceRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.ListDataSourcesRequest;
import dev.assay.v1.ListDatasetsRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.ScanDataSourceRequest;
import dev.assay.v1.TestConnectionRequest;
import dev.assay.v1.TestConnectionResponse;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DataSourceApiTest extends ShopFixture {
    @Test
    void thePasswordIsNeitherReturnedNorStoredInTheClear() {
        assertThat(get().hasPassword()).isFalse();
        assertThat(get())
                .extracting(DataSource::getPort, DataSource::getTls, DataSource::getDatasetCount)
                .containsExactly(3306, DataSource.Tls.PREFERRED, 2);
        assertThat(api.metadata()
                        .number("SELECT COUNT(*) FROM data_source WHERE LOCATE('" + PASSWORD
                                + "', sealed_password) > 0"))
                .isZero();
        assertThat(sources.listDataSources(ListDataSourcesRequest.newBuilder()
                                .setPageSize(1000)
                                .build())
                        .toString())
                .contains(source)
                .doesNotContain(PASSWORD);
    }

    @Test
    void everyBadFieldIsNamedAtOnce() {
        DataSource.Builder bad = mysql("a.b")
                .setHost("db/x?allowLoadLocalInfile=true")
                .setPort(70_000)
                .setScheduleInterval("61 * * * *")
                .setCaCert("/etc/ssl/ca.pem");
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> create(bad)))
                .extracting(Problem::getField)
                .containsExactlyInAnyOrder(
                        "data_source.name",
                        "data_source.host",
                        "data_source.port",
                        "data_source.schedule_interval",
                        "data_source.ca_cert");
        Api.refused(Status.Code.ALREADY_EXISTS, () -> create(mysql(source)));
    }

    @Test
    void aStoredPasswordIsNeverSentElsewhere() {
        for (DataSource.Builder move : List.of(
                DataSource.newBuilder().setHost("127.0.0.2"),
                DataSource.newBuilder().setPort(3307),
                DataSource.newBuilder().setTls(DataSource.Tls.DISABLED))) {
            assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> updateSource(move)))
                    .extracting(Problem::getReason)
                    .containsExactly(Problem.Reason.PASSWORD_NEEDED);
        }
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> sources.testConnection(TestConnectionRequest.newBuilder()
                        .setName(source)
                        .setDataSource(mysql(source).clearPassword().setHost("127.0.0.2"))
                        .build()));
        assertThat(updateSource(DataSource.newBuilder().setHost("127.0.0.2").setPassword("new"))
                        .getHost())
                .isEqualTo("127.0.0.2");
    }

    @Test
    void aRenameCarriesOverToDatasetsAndTheirChecks() {
        addCheck(orders, "row_count > 0");
        String renamed =
                updateSource(DataSource.newBuilder().setName(Api.unique("库"))).getName();
        assertThat(checksOf(renamed + ".shop.orders")).hasSize(1);
    }

    @Test
    void anUpdateFromAStaleCopyIsAConflict() {
        String etag = get().getEtag();
        updateSource(DataSource.newBuilder().setMaxConcurrency(9).setEtag(etag));
        Api.refused(
                Status.Code.ABORTED,
                () -> updateSource(DataSource.newBuilder().setMaxConcurrency(2).setEtag(etag)));
        assertThat(updateSource(DataSource.newBuilder(), "max_concurrency").getMaxConcurrency())
                .isEqualTo(4);
    }

    @Test
    void aScanAddsNewTablesAndMarksThoseThatAreGone() {
        addCheck(orders, "row_count > 0");
        clock.advance(Duration.ofDays(1));
        complete(scanScheduler.runOnce());
        worker.answerScan(table("customers"), table("Orders"), table("a.b"), table("it's \"邮箱\""));

        assertThat(datasets.listDatasets(ListDatasetsRequest.newBuilder()
                                .setDataSourceName(source)
                                .build())
                        .getDatasetsList())
                .extracting(dataset -> dataset.getDatasetName().substring(source.length()), Dataset::getIsMissing)
                .containsExactly(
                        tuple(".shop.\"a.b\"", false),
                        tuple(".shop.Orders", false),
                        tuple(".shop.customers", false),
                        tuple(".shop.it's \"邮箱\"", false),
                        tuple(".shop.orders", true));
        assertThat(checksOf(orders)).hasSize(1);
    }

    @Test
    void newSettingsReplaceTheScanUnderWay() {
        updateSource(DataSource.newBuilder().setDbName("shpo"));
        complete(scanScheduler.runOnce());
        Lease outdated = worker.lease();
        updateSource(DataSource.newBuilder().setDbName("shop"));
        complete(scanScheduler.runOnce());
        assertThat(worker.heartbeat(outdated)).containsExactly(outdated.getKey());
        assertThat(worker.lease().getJob().getDataSource().getDbName()).isEqualTo("shop");
    }

    @Test
    void aFailedScanIsShownAndLosesNoDataset() {
        CompletableFuture<DataSource> scanned = CompletableFuture.supplyAsync(() -> sources.scanDataSource(
                ScanDataSourceRequest.newBuilder().setName(source).build()));
        worker.fail(worker.lease(), Problem.Reason.SOURCE_UNREACHABLE, "no route");
        assertThat(scanned.join().getLastScanError()).isEqualTo("no route");
        assertThat(dataset(orders).getIsMissing()).isFalse();
        assertThat(jobCount("TRUE")).isZero();
    }

    @Test
    void aConnectionTestGoesAheadOfRunsAndLendsTheStoredPassword() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "");
        CompletableFuture<TestConnectionResponse> tested = CompletableFuture.supplyAsync(() -> sources.testConnection(
                TestConnectionRequest.newBuilder().setName(source).build()));
        await().until(() -> jobCount("TRUE") == 2);
        Lease lease = worker.lease();
        assertThat(lease.getJob().getDataSource().getPassword()).isEqualTo(PASSWORD);
        worker.fail(lease, Problem.Reason.SOURCE_LOGIN_REFUSED, "wrong password");
        assertThat(tested.join().getProblem().getReason()).isEqualTo(Problem.Reason.SOURCE_LOGIN_REFUSED);
    }

    @Test
    void aSourceWithChecksIsDeletedOnlyByForce() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "");
        Api.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> sources.deleteDataSource(
                        DeleteDataSourceRequest.newBuilder().setName(source).build()));
        sources.deleteDataSource(DeleteDataSourceRequest.newBuilder()
                .setName(source)
                .setForce(true)
                .build());
        Api.refused(Status.Code.NOT_FOUND, () -> dataset(orders));
        assertThat(jobCount("TRUE")).isZero();
    }

    private DataSource get() {
        return sources.getDataSource(
                GetDataSourceRequest.newBuilder().setName(source).build());
    }

    private void create(DataSource.Builder given) {
        sources.createDataSource(
                CreateDataSourceRequest.newBuilder().setDataSource(given).build());
    }
}
