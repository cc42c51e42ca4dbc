package dev.assay.cli.imports;

import picocli.CommandLine.Option;

/** The flags of every import, as a mixin. */
public final class ImportOptions {
    @Option(names = "--dry-run", description = "List the changes, but make none.")
    boolean dryRun;

    @Option(names = "--print", description = "Print the checks as an assay.yml, and change nothing.")
    boolean print;

    public boolean dryRun() {
        return dryRun;
    }

    public boolean print() {
        return print;
    }
}
