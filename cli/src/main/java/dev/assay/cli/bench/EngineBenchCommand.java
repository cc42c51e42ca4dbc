package dev.assay.cli.bench;

import static dev.assay.cli.bench.RaceOptions.requireRange;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "engine",
        description = "Time a scan against one statement per check, and against hand-written SQL.",
        sortOptions = false)
final class EngineBenchCommand implements Callable<Integer> {
    @Mixin
    RaceOptions options = new RaceOptions();

    @Option(names = "--rows", paramLabel = "N", description = "Rows of the large table. Default: 1000000")
    int rows = 1_000_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each method. Default: 3")
    int runs = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireRange("--rows", rows, 1000, 100_000_000);
        return options.race(runs, database -> {
            options.progress().println("Loading " + rows + " rows");
            database.execute(ParcelTables.statements(database.settings().engine(), rows));
            new EngineRace(database.settings(), options.progress()).run(rows, runs, options.out());
        });
    }
}
