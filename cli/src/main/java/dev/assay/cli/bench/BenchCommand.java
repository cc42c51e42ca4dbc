package dev.assay.cli.bench;

import picocli.CommandLine.Command;

@Command(
        name = "bench",
        description = "Run a benchmark.",
        subcommands = {EngineBenchCommand.class, DispatchBenchCommand.class, PartitionBenchCommand.class})
public final class BenchCommand {}
