package dev.assay.cli.bench;

import static dev.assay.cli.bench.RaceOptions.requireRange;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.up.ScratchDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "dispatch",
        description = "Drive a real master with workers that do no work, against polling and db-scheduler.",
        sortOptions = false)
final class DispatchBenchCommand implements Callable<Integer> {
    /** What can be measured, in the order in which it runs. */
    enum Scenario {
        THROUGHPUT,
        LATENCY,
        MIDNIGHT,
        FLEET,
        HISTORY
    }

    @Spec
    CommandSpec spec;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            split = ",",
            description = "Any of throughput, latency, midnight, fleet and history. Default: all but history")
    List<Scenario> scenarios = new ArrayList<>();

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "mysql://USER:PASSWORD@HOST:PORT. A database is created there and dropped at the end."
                    + " Default: a private MariaDB or MySQL")
    String server = "";

    @Option(names = "--datasets", paramLabel = "N", description = "Runs in a round, and at midnight. Default: 10000")
    int datasets = 10_000;

    @Option(names = "--workers", paramLabel = "N", description = "Workers in the fleet scenario. Default: 5000")
    int workers = 5000;

    @Option(names = "--old-results", paramLabel = "N", description = "For the history scenario. Default: 10000000")
    int oldResults = 10_000_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Timed rounds, and rounds of warm-up. Default: 5")
    int rounds = 5;

    @Option(names = "--buffer-pool", paramLabel = "MIB", description = "Of the private database. Default: 2048")
    int bufferPool = 2048;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireRange("--datasets", datasets, 10, 100_000);
        requireRange("--workers", workers, 1, 15_000);
        requireRange("--old-results", oldResults, 1, 100_000_000);
        requireRange("--rounds", rounds, 1, 20);
        requireRange("--buffer-pool", bufferPool, 64, 65_536);
        if (!server.isEmpty()) {
            if (!server.startsWith("mysql://")) {
                throw new CommandFailure("--server must look like mysql://USER:PASSWORD@HOST:PORT");
            }
            measure(server, Optional.empty());
            return 0;
        }
        try (ScratchDatabase scratch = new ScratchDatabase(progress())) {
            Signals.closeOnExit(scratch, progress());
            String url = scratch.start(bufferPool).toString();
            measure(url, ProcessHandle.current().children().findFirst());
        }
        return 0;
    }

    private void measure(String url, Optional<ProcessHandle> databaseProcess) throws IOException, InterruptedException {
        Set<Scenario> chosen =
                scenarios.isEmpty() ? EnumSet.complementOf(EnumSet.of(Scenario.HISTORY)) : EnumSet.copyOf(scenarios);
        try (BenchDatabase database = BenchDatabase.create(url);
                BenchMaster master = new BenchMaster()) {
            if (!server.isEmpty()) {
                Signals.closeOnExit(database, progress());
            }
            Signals.closeOnExit(master, progress());
            progress().println("Starting a master");
            master.start(database.settings());
            try (Connection connection = database.connect();
                    Meter meter = new Meter(database, master.process(), databaseProcess)) {
                BenchCatalog catalog = new BenchCatalog(connection, master, datasets);
                DispatchScenarios run = new DispatchScenarios(
                        master, catalog, meter, rounds, spec.commandLine().getOut(), progress());
                run.introduce();
                for (Scenario scenario : chosen) {
                    switch (scenario) {
                        case THROUGHPUT -> run.throughput(database);
                        case LATENCY -> run.triggerLatency();
                        case MIDNIGHT -> run.midnight();
                        case FLEET -> run.fleet(workers);
                        case HISTORY -> run.history(oldResults);
                    }
                }
                run.conclude();
            }
        } catch (SQLException e) {
            throw new CommandFailure("the benchmark could not run: " + e.getMessage(), e);
        }
    }

    private PrintWriter progress() {
        return spec.commandLine().getErr();
    }
}
