package dev.assay.cli.imports;

import dev.assay.cli.dbt.DbtCommand;
import dev.assay.cli.soda.ImportSodaCommand;
import picocli.CommandLine.Command;

@Command(
        name = "import",
        description = "Bring in the checks of another tool.",
        synopsisSubcommandLabel = "TOOL",
        subcommands = {DbtCommand.class, ImportSodaCommand.class})
public final class ImportCommand {}
