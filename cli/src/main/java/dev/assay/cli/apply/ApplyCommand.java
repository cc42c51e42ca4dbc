package dev.assay.cli.apply;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Pruning;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "apply",
        description = "Create or update what an assay.yml names, all or nothing.",
        sortOptions = false,
        footer = "%n" + Master.HELP)
public final class ApplyCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The assay.yml, or - for standard input.")
    String file = "";

    @Option(names = "--dry-run", description = "Check the file and print the difference, but change nothing.")
    boolean dryRun;

    @Option(
            names = "--prune",
            description = "Also remove what the file's sections do not name. A check goes with its history.")
    boolean prune;

    @Option(names = "--force", description = "Let --prune delete a source, or most checks.")
    boolean force;

    @Override
    public Integer call() throws IOException {
        if (force && !prune) {
            throw new CommandFailure("--force is only for --prune");
        }
        AssayFile content = prune ? read().pruning(force) : read();
        ApplyResponse response;
        try (Master master = Master.connect(System.getenv())) {
            response = content.apply(master, dryRun);
        }
        PrintWriter err = spec.commandLine().getErr();
        for (Problem warning : response.getWarningsList()) {
            err.println("warning: " + content.describe(warning));
        }
        if (prune) {
            noteAbsentSections(content.request().getPrune(), err);
        }
        ChangePrinter.print(
                response.getChangesList(), dryRun, spec.commandLine().getOut());
        return 0;
    }

    private AssayFile read() throws IOException {
        try {
            String text = file.equals("-")
                    ? TextDecoder.decode(file, System.in.readNBytes(AssayFile.MAX_BYTES + 1), AssayFile.MAX_BYTES)
                    : TextDecoder.read(Path.of(file), AssayFile.MAX_BYTES);
            return AssayFile.parse(file, text, System.getenv());
        } catch (InvalidInput e) {
            throw new CommandFailure(e.problem().toString(), e);
        }
    }

    private static void noteAbsentSections(Pruning sections, PrintWriter err) {
        List<String> absent = Stream.of(
                        sections.getDataSources() ? "" : "data_sources",
                        sections.getChannels() ? "" : "channels",
                        sections.getDatasets() ? "" : "datasets",
                        sections.getAlertRules() ? "" : "alert_rules",
                        sections.getTemplates() ? "" : "templates")
                .filter(key -> !key.isEmpty())
                .toList();
        if (!absent.isEmpty()) {
            err.println("note: not pruned, since the file has no such section: " + String.join(", ", absent));
        }
    }
}
