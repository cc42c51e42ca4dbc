package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "engine",
        description = "Time a scan against one statement per check, and against hand-written SQL.",
        sortOptions = false)
final class EngineBenchCommand implements Callable<Integer> {
    private static final int MIN_ROWS = 1000;
    private static final int MAX_ROWS = 100_000_000;
    private static final int MAX_RUNS = 100;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "mysql://USER:PASSWORD@HOST:PORT or postgres://USER:PASSWORD@HOST:PORT. A database is"
                    + " created there and dropped at the end. Default: a private MariaDB or MySQL")
    String server = "";

    @Option(names = "--rows", paramLabel = "N", description = "Rows of the large table. Default: 1000000")
    int rows = 1_000_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each method. Default: 3")
    int runs = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows < MIN_ROWS || rows > MAX_ROWS) {
            throw new CommandFailure("--rows must be from " + MIN_ROWS + " to " + MAX_ROWS + ", not " + rows);
        }
        if (runs < 1 || runs > MAX_RUNS) {
            throw new CommandFailure("--runs must be from 1 to " + MAX_RUNS + ", not " + runs);
        }
        PrintWriter progress = spec.commandLine().getErr();
        BenchDatabase.use(server, progress, database -> {
            progress.println("Loading " + rows + " rows");
            database.execute(ParcelTables.statements(database.settings().engine(), rows));
            new EngineRace(database.settings(), progress)
                    .run(rows, runs, spec.commandLine().getOut());
        });
        return 0;
    }
}
