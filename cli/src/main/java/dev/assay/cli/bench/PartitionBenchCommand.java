package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "partition",
        description = "Time the check of one partition, and a sweep, on a table and on one with ten times the history.",
        sortOptions = false)
final class PartitionBenchCommand implements Callable<Integer> {
    private static final int MIN_ROWS = 100;
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_RUNS = 100;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "mysql://USER:PASSWORD@HOST:PORT or postgres://USER:PASSWORD@HOST:PORT. A database is"
                    + " created there and dropped at the end. Default: a private MariaDB or MySQL")
    String server = "";

    @Option(names = "--rows", paramLabel = "N", description = "Rows of each day. Default: 5000")
    int rows = 5000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs on each table. Default: 15")
    int runs = 15;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows < MIN_ROWS || rows > MAX_ROWS) {
            throw new CommandFailure("--rows must be from " + MIN_ROWS + " to " + MAX_ROWS + ", not " + rows);
        }
        if (runs < 1 || runs > MAX_RUNS) {
            throw new CommandFailure("--runs must be from 1 to " + MAX_RUNS + ", not " + runs);
        }
        BenchDatabase.use(server, spec.commandLine().getErr(), database -> {
            spec.commandLine().getErr().println("Loading " + rows + " rows a day");
            new HistoryRace(database, rows).run(runs, spec.commandLine().getOut());
        });
        return 0;
    }
}
