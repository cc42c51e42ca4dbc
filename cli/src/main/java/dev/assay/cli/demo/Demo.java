package dev.assay.cli.demo;

import com.google.protobuf.FieldMask;
import dev.assay.cli.apply.AssayFile;
import dev.assay.cli.client.Master;
import dev.assay.cli.client.Runs;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.Run;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.UpdateDataSourceRequest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sets the shop up for monitoring, through the same API as any user. Doing it again is harmless. */
public final class Demo {
    private static final String SOURCE = "rds_demo";
    private static final List<String> TABLES = List.of("orders", "payments", "customers", "products");

    private final Master master;
    private final int port;
    private final String password;

    public Demo(Master master, int port, String password) {
        this.master = master;
        this.port = port;
        this.password = password;
    }

    /** Applies the checks, and runs them for each day before today. */
    public void install(LocalDate today) throws InterruptedException {
        Map<String, String> variables = Map.of("DEMO_PORT", Integer.toString(port), "DEMO_PASSWORD", password);
        AssayFile.parse("demo/assay.yml", Shop.resource("assay.yml"), variables).apply(master, false);
        run(TriggerRunRequest.newBuilder()
                .setFromDate(today.minusDays(Shop.DAYS).toString())
                .setToDate(today.minusDays(2).toString()));
        // An ordinary run, since a backfill opens no incident.
        run(TriggerRunRequest.newBuilder().setDate(today.minusDays(1).toString()));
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

    private void run(TriggerRunRequest.Builder dates) throws InterruptedException {
        List<Run> runs = new ArrayList<>();
        for (String table : TABLES) {
            runs.addAll(Runs.trigger(
                    master, dates.setDatasetName(SOURCE + ".shop." + table).build()));
        }
        Runs.await(master, runs, progress -> {});
    }
}
