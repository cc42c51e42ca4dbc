package dev.assay.master;

import com.google.protobuf.FieldMask;
import dev.assay.master.schedule.ScanScheduler;
import dev.assay.testkit.SettableClock;
import dev.assay.v1.Check;
import dev.assay.v1.CheckServiceGrpc;
import dev.assay.v1.Column;
import dev.assay.v1.CreateCheckRequest;
import dev.assay.v1.CreateDataSourceRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.Dataset;
import dev.assay.v1.DatasetServiceGrpc;
import dev.assay.v1.GetDatasetRequest;
import dev.assay.v1.ListChecksRequest;
import dev.assay.v1.Run;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.Table;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.UpdateDataSourceRequest;
import dev.assay.v1.UpdateDatasetRequest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A master with an empty queue, one worker, and a scanned source of two tables. */
public abstract class ShopFixture {
    protected static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    protected static final String PASSWORD = "shop-password";

    @Inject
    protected Api api;

    @Inject
    protected SettableClock clock;

    @Inject
    protected ScanScheduler scanScheduler;

    protected ScriptedWorker worker;
    protected DataSourceServiceGrpc.DataSourceServiceBlockingStub sources;
    protected DatasetServiceGrpc.DatasetServiceBlockingStub datasets;
    protected CheckServiceGrpc.CheckServiceBlockingStub checks;
    protected RunServiceGrpc.RunServiceBlockingStub runs;
    protected String source;
    protected String orders;

    protected static Table table(String name) {
        return Table.newBuilder()
                .setDbName("shop")
                .setTableName(name)
                .addColumns(Column.newBuilder().setName("id").setDataType("int").setKind(Column.Kind.NUMBER))
                .addColumns(Column.newBuilder()
                        .setName("email")
                        .setDataType("varchar")
                        .setKind(Column.Kind.TEXT))
                .build();
    }

    protected static DataSource.Builder mysql(String name) {
        return DataSource.newBuilder()
                .setName(name)
                .setEngine(DataSource.Engine.MYSQL)
                .setHost("127.0.0.1")
                .setUser("reader")
                .setPassword(PASSWORD);
    }

    protected static FieldMask mask(String... paths) {
        return FieldMask.newBuilder().addAllPaths(List.of(paths)).build();
    }

    protected static void complete(Uni<?> pass) {
        pass.await().atMost(Duration.ofMinutes(1));
    }

    @BeforeEach
    void openShop() {
        clock.set(NOON);
        quiesce();
        sources = api.admin(DataSourceServiceGrpc::newBlockingStub);
        datasets = api.admin(DatasetServiceGrpc::newBlockingStub);
        checks = api.admin(CheckServiceGrpc::newBlockingStub);
        runs = api.admin(RunServiceGrpc::newBlockingStub);
        worker = new ScriptedWorker(api);
        source = addScannedSource();
        orders = source + ".shop.orders";
    }

    @AfterEach
    void closeShop() {
        worker.close();
        quiesce();
    }

    protected String addScannedSource() {
        String name = sources.createDataSource(CreateDataSourceRequest.newBuilder()
                        .setDataSource(mysql(Api.unique("rds")))
                        .build())
                .getName();
        complete(scanScheduler.runOnce());
        worker.answerScan(table("orders"), table("customers"));
        return name;
    }

    protected Check addCheck(String datasetName, String checkYml) {
        return addCheck(Check.newBuilder().setDatasetName(datasetName).setCheckYml(checkYml));
    }

    protected Check addCheck(Check.Builder check) {
        return checks.createCheck(
                CreateCheckRequest.newBuilder().setCheck(check).build());
    }

    protected Run trigger(String datasetName, String date) {
        return runs.triggerRun(TriggerRunRequest.newBuilder()
                        .setDatasetName(datasetName)
                        .setDate(date)
                        .build())
                .getRuns(0);
    }

    protected DataSource updateSource(DataSource.Builder update, String... fields) {
        return sources.updateDataSource(UpdateDataSourceRequest.newBuilder()
                .setName(source)
                .setDataSource(update)
                .setUpdateMask(mask(fields))
                .build());
    }

    protected Dataset updateOrders(Dataset.Builder update) {
        return datasets.updateDataset(UpdateDatasetRequest.newBuilder()
                .setDatasetName(orders)
                .setDataset(update)
                .build());
    }

    protected Dataset dataset(String name) {
        return datasets.getDataset(
                GetDatasetRequest.newBuilder().setDatasetName(name).build());
    }

    protected List<Check> checksOf(String datasetName) {
        return checks.listChecks(ListChecksRequest.newBuilder()
                        .setDatasetName(datasetName)
                        .setPageSize(1000)
                        .build())
                .getChecksList();
    }

    /** {@code columns} of each row of {@code table} that belongs to the orders, joined by blanks. */
    protected List<String> stored(String table, String columns) {
        return api.metadata()
                .column("SELECT CONCAT_WS(' ', " + columns + ") FROM " + table + " WHERE dataset_id = "
                        + dataset(orders).getId() + " ORDER BY id");
    }

    protected double jobCount(String condition) {
        return api.metadata().number("SELECT COUNT(*) FROM job WHERE " + condition);
    }

    private void quiesce() {
        api.metadata()
                .execute(
                        "DELETE FROM job",
                        "UPDATE data_source SET next_scan_at = NULL",
                        "UPDATE dataset SET next_run_at = NULL");
    }
}
