package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the benchmarks on a source share. */
final class RaceOptions {
    private static final int MAX_RUNS = 100;

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "mysql://USER:PASSWORD@HOST:PORT or postgres://USER:PASSWORD@HOST:PORT. A database is"
                    + " created there and dropped at the end. Default: a private MariaDB or MySQL")
    String server = "";

    static void requireRange(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw new CommandFailure(option + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    int race(int runs, BenchDatabase.Work work) throws IOException, InterruptedException {
        requireRange("--runs", runs, 1, MAX_RUNS);
        BenchDatabase.use(server, progress(), work);
        return 0;
    }

    PrintWriter progress() {
        return spec.commandLine().getErr();
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
