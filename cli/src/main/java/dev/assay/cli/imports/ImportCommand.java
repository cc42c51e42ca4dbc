package dev.assay.cli.imports;

import picocli.CommandLine.Command;

@Command(
        name = "import",
        description = "Bring in the checks of another tool.",
        synopsisSubcommandLabel = "TOOL",
        subcommands = {})
public final class ImportCommand {}
