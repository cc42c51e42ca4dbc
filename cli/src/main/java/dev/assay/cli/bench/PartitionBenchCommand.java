package dev.assay.cli.bench;

import static dev.assay.cli.bench.RaceOptions.requireRange;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "partition",
        description = "Time the check of one partition, and a sweep, on a table and on one with ten times the history.",
        sortOptions = false)
final class PartitionBenchCommand implements Callable<Integer> {
    @Mixin
    RaceOptions options = new RaceOptions();

    @Option(names = "--rows", paramLabel = "N", description = "Rows of each day. Default: 5000")
    int rows = 5000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs on each table. Default: 15")
    int runs = 15;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireRange("--rows", rows, 100, 100_000);
        return options.race(runs, database -> {
            options.progress().println("Loading " + rows + " rows a day");
            new HistoryRace(database, rows).run(runs, options.out());
        });
    }
}
