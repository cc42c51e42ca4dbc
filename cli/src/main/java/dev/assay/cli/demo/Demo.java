package dev.assay.cli.demo;

import com.google.protobuf.FieldMask;
import dev.assay.cli.apply.AssayFile;
import dev.assay.cli.client.Master;
import dev.assay.cli.client.Runs;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import dev.assay.v1.UpdateDataSourceRequest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sets the shop up for monitoring, through the same API as any user. */
public final class Demo {
    private static final String SOURCE = "rds_demo";
    private static final List<String> TABLES = List.of("orders", "payments", "customers", "products");
    private static final String SCANS = "parcel_scans";
    private static final String SALES = "sales";

    private final Master master;
    private final int port;
    private final String password;

    public Demo(Master master, int port, String password) {
        this.master = master;
        this.port = port;
        this.password = password;
    }

    /** Applies the checks, and runs them for each day before today. */
    public void install(Connection administrator, LocalDate today) throws InterruptedException, SQLException {
        Map<String, String> variables = Map.of("DEMO_PORT", Integer.toString(port), "DEMO_PASSWORD", password);
        AssayFile.parse("demo/assay.yml", Shop.resource("assay.yml"), variables).apply(master, false);
        List<TriggerRunResponse> history = new ArrayList<>();
        TABLES.forEach(table -> history.add(backfill(table, today, Shop.DAYS)));
        history.add(backfill(SALES, today, Shop.SALES_DAYS));
        history.add(run(SCANS, today));
        await(history);
        Shop.deliverLateRows(administrator, today);
        // Ordinary runs, since a backfill opens no incident. The second sweep of the scans finds the late rows.
        await(Stream.concat(TABLES.stream(), Stream.of(SALES, SCANS))
                .map(table -> run(table, today))
                .toList());
    }

    /** Tells the master where the shop is after a start with another {@code --port}. */
    public void followPort() {
        UpdateDataSourceRequest request = UpdateDataSourceRequest.newBuilder()
                .setName(SOURCE)
                .setDataSource(DataSource.newBuilder().setPort(port).setPassword(password))
                .setUpdateMask(FieldMask.newBuilder().addPaths("port").addPaths("password"))
                .build();
        master.call(DataSourceServiceGrpc::newBlockingStub, stub -> stub.updateDataSource(request));
    }

    private TriggerRunResponse backfill(String table, LocalDate today, int days) {
        return trigger(
                table,
                TriggerRunRequest.newBuilder()
                        .setFromDate(today.minusDays(days).toString())
                        .setToDate(today.minusDays(2).toString()));
    }

    private TriggerRunResponse run(String table, LocalDate today) {
        return trigger(
                table, TriggerRunRequest.newBuilder().setDate(today.minusDays(1).toString()));
    }

    private TriggerRunResponse trigger(String table, TriggerRunRequest.Builder dates) {
        TriggerRunRequest request =
                dates.setDatasetName(SOURCE + ".shop." + table).build();
        return master.call(RunServiceGrpc::newBlockingStub, stub -> stub.triggerRun(request));
    }

    private void await(List<TriggerRunResponse> triggered) throws InterruptedException {
        List<Long> runIds = new ArrayList<>();
        for (TriggerRunResponse queued : triggered) {
            queued.getRunsList().forEach(run -> runIds.add(run.getId()));
            if (queued.getSweepId() != 0) {
                runIds.addAll(Runs.awaitSweep(master, queued.getSweepId(), sweep -> {})
                        .getRunIdsList());
            }
        }
        Runs.awaitIds(master, runIds, progress -> {});
    }
}
