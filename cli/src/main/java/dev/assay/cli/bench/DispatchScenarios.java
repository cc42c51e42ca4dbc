package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.bench.Meter.Round;
import dev.assay.v1.DatasetServiceGrpc;
import dev.assay.v1.GetDatasetRequest;
import dev.assay.v1.ListTasksRequest;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.TaskServiceGrpc;
import dev.assay.v1.TriggerRunRequest;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/** What {@code assay bench dispatch} measures, one method for each scenario. */
record DispatchScenarios(
        BenchMaster master, BenchCatalog catalog, Meter meter, int rounds, PrintWriter out, PrintWriter progress) {
    private static final int WORKERS = 10;
    private static final int CAPACITY = 200;
    private static final int POLLING_WORKERS = 16;
    private static final int DEFAULT_CAPACITY = 8;
    private static final int TRIGGERS_PER_ROUND = 100;
    private static final int CHECKS_AT_MIDNIGHT = 5;
    private static final String ONE = "Assay, one check to a run";
    private static final String TEN = "Assay, ten checks to a run";

    void introduce() throws SQLException {
        print("%d cores. %s", Runtime.getRuntime().availableProcessors(), catalog.text("""
                SELECT CONCAT('Database ', VERSION(), ', buffer pool ', @@innodb_buffer_pool_size DIV 1048576,
                  ' MiB, innodb_flush_log_at_trx_commit=', @@innodb_flush_log_at_trx_commit, ', log_bin=', @@log_bin)"""));
    }

    void throughput(BenchDatabase database) throws SQLException, InterruptedException {
        SchedulerBaseline scheduler = new SchedulerBaseline(database, catalog);
        PollingBaseline polling = new PollingBaseline(database, catalog, POLLING_WORKERS);
        scheduler.tune(meter, progress);
        List<Round> polled = new ArrayList<>();
        List<Round> scheduled = new ArrayList<>();
        List<Round> one = new ArrayList<>();
        List<Round> ten = new ArrayList<>();
        try (IdleFleet fleet = new IdleFleet()) {
            warmUp(fleet.connect(master, WORKERS, CAPACITY));
            polling.round(meter);
            for (int round = 1; round <= rounds; round++) {
                progress.println("Round " + round + " of " + rounds);
                one.add(round(fleet, 1));
                ten.add(round(fleet, 10));
                scheduled.add(scheduler.round(meter));
                polled.add(polling.round(meter));
            }
        }
        print("%nThroughput: %,d jobs to a round, the median of %d rounds", catalog.datasets(), rounds);
        out.println(Round.HEADING);
        out.println(Round.row("Workers that each poll", polled));
        out.println(Round.row("db-scheduler", scheduled));
        out.println(Round.row(ONE, one));
        out.println(Round.row(TEN, ten));
        print("db-scheduler had %s. Assay had %d workers of capacity %d.", scheduler.settings(), WORKERS, CAPACITY);
        print(
                "Against db-scheduler: %.2f times with one check, %.2f times with ten.",
                ratio(one, scheduled), ratio(ten, scheduled));
    }

    void triggerLatency() throws SQLException, InterruptedException {
        progress.println("Triggering runs");
        try (IdleFleet fleet = new IdleFleet()) {
            fleet.connect(master, WORKERS, DEFAULT_CAPACITY).open();
            trigger(fleet);
            Latencies latencies = trigger(fleet);
            print("%nFrom a trigger to its lease, %d times: %s", latencies.count(), latencies.summary());
        }
    }

    void midnight() throws SQLException, InterruptedException {
        progress.println("Making every dataset fall due");
        catalog.addGroup(CHECKS_AT_MIDNIGHT);
        Latencies answers = new Latencies();
        AtomicBoolean queued = new AtomicBoolean();
        probe();
        catalog.makeDue(CHECKS_AT_MIDNIGHT);
        long start = System.nanoTime();
        CompletableFuture<Void> probing = CompletableFuture.runAsync(() -> {
            do {
                long asked = System.nanoTime();
                probe();
                answers.addSince(asked);
            } while (!queued.get());
        });
        try {
            catalog.awaitQueued();
        } finally {
            queued.set(true);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        probing.join();
        print(
                "%nMidnight: %,d datasets with %,d checks were queued in %.1f s",
                catalog.datasets(), catalog.datasets() * CHECKS_AT_MIDNIGHT, seconds);
        print("The API meanwhile, %d times a dataset and a page of tasks: %s", answers.count(), answers.summary());
        try (IdleFleet fleet = new IdleFleet()) {
            fleet.connect(master, WORKERS, CAPACITY).drain(catalog.datasets());
        }
    }

    void fleet(int workers) throws SQLException, InterruptedException {
        progress.println("Connecting " + workers + " workers");
        try (IdleFleet fleet = new IdleFleet()) {
            fleet.connect(master, workers, DEFAULT_CAPACITY);
            long connections = meter.mostConnections();
            List<Round> one = rounds(fleet, 1);
            fleet.open();
            Latencies latencies = trigger(fleet);
            int replies = fleet.tally().heartbeatReplies.get();
            fleet.await(
                    "a round of heartbeats",
                    () -> fleet.tally().heartbeatReplies.get() >= replies + workers);
            print(
                    "%nFleet: %,d workers of capacity %d, each on its own connection; the master lists %,d",
                    workers,
                    DEFAULT_CAPACITY,
                    catalog.number("SELECT COUNT(*) FROM worker WHERE capacity = " + DEFAULT_CAPACITY));
            out.println(Round.HEADING);
            out.println(Round.row(ONE, one));
            print("From a trigger to its lease: %s", latencies.summary());
            print(
                    "Most database connections: %d. The master's peak memory: %s",
                    Math.max(
                            Math.max(connections, meter.mostConnections()),
                            one.stream().mapToLong(Round::connections).max().orElseThrow()),
                    meter.masterMemory());
        }
    }

    void history(int oldResults) throws SQLException, InterruptedException {
        try (IdleFleet fleet = new IdleFleet()) {
            warmUp(fleet.connect(master, WORKERS, CAPACITY));
            List<Round> oneBefore = rounds(fleet, 1);
            List<Round> tenBefore = rounds(fleet, 10);
            long loaded = OldResults.load(catalog, oldResults, progress);
            warmUp(fleet);
            List<Round> one = rounds(fleet, 1);
            List<Round> ten = rounds(fleet, 10);
            print("%nHistory: %,d old results, with their tasks and runs", loaded);
            out.println(Round.HEADING);
            out.println(Round.row("One check, without them", oneBefore));
            out.println(Round.row("One check, with them", one));
            out.println(Round.row("Ten checks, without them", tenBefore));
            out.println(Round.row("Ten checks, with them", ten));
            print(
                    "With them: %.0f%% of the throughput with one check, %.0f%% with ten.",
                    100 * ratio(one, oneBefore), 100 * ratio(ten, tenBefore));
        }
    }

    void conclude() throws SQLException {
        List<String> errors = master.errors();
        if (!errors.isEmpty()) {
            throw new CommandFailure("the master logged " + errors.size() + " errors. The first: " + errors.get(0));
        }
        print(
                "%nEach of %,d tasks has exactly one result. The master's peak memory: %s",
                catalog.verify(), meter.masterMemory());
    }

    private void warmUp(IdleFleet fleet) throws SQLException, InterruptedException {
        progress.println("Warming up the master");
        rounds(fleet, 1);
        round(fleet, 10);
    }

    private List<Round> rounds(IdleFleet fleet, int checks) throws SQLException, InterruptedException {
        List<Round> done = new ArrayList<>();
        while (done.size() < rounds) {
            done.add(round(fleet, checks));
        }
        return done;
    }

    // As for the baselines, the queue is filled before the clock starts.
    private Round round(IdleFleet fleet, int checks) throws SQLException, InterruptedException {
        catalog.makeDue(checks);
        catalog.awaitQueued();
        Round round = meter.time(catalog.datasets() * checks, () -> fleet.drain(catalog.datasets()));
        fleet.pause();
        return round;
    }

    /** Triggers one run at a time, and times each from the call's start until a worker has the lease. */
    private Latencies trigger(IdleFleet fleet) throws SQLException, InterruptedException {
        catalog.addGroup(1);
        Latencies started = new Latencies();
        Latencies stored = new Latencies();
        fleet.tally().stored = stored;
        int triggers = Math.min(catalog.datasets(), TRIGGERS_PER_ROUND * rounds);
        for (int number = 0; number < triggers; number++) {
            TriggerRunRequest request = TriggerRunRequest.newBuilder()
                    .setDatasetName(BenchCatalog.datasetName(1, number))
                    .build();
            long start = System.nanoTime();
            fleet.tally().onLease = () -> started.addSince(start);
            master.api().call(RunServiceGrpc::newBlockingStub, stub -> stub.triggerRun(request));
            int sent = number + 1;
            fleet.await("a triggered run", () -> stored.count() == sent);
        }
        catalog.expectTasks(triggers);
        return started;
    }

    private void probe() {
        GetDatasetRequest dataset = GetDatasetRequest.newBuilder()
                .setDatasetName(BenchCatalog.datasetName(
                        CHECKS_AT_MIDNIGHT, ThreadLocalRandom.current().nextInt(catalog.datasets())))
                .build();
        master.api().call(DatasetServiceGrpc::newBlockingStub, stub -> stub.getDataset(dataset));
        master.api()
                .call(TaskServiceGrpc::newBlockingStub, stub -> stub.listTasks(ListTasksRequest.getDefaultInstance()));
    }

    private static double ratio(List<Round> ours, List<Round> theirs) {
        return Round.median(ours).tasksPerSecond() / Round.median(theirs).tasksPerSecond();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void print(String format, Object... values) {
        out.println(String.format(Locale.ROOT, format, values));
    }
}
