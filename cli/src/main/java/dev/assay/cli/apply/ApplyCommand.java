package dev.assay.cli.apply;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.records.Terminal;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.Change;
import dev.assay.v1.Problem;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "apply",
        description = "Create or update what an assay.yml names, all or nothing.",
        sortOptions = false,
        footer = "%nASSAY_SERVER and ASSAY_TOKEN name the master and the account.")
public final class ApplyCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The assay.yml, or - for standard input.")
    String file = "";

    @Option(names = "--dry-run", description = "Check the file and list the changes, but make none.")
    boolean dryRun;

    @Override
    public Integer call() throws IOException {
        AssayFile content = read();
        ApplyResponse response;
        try (Master master = Master.connect(System.getenv())) {
            response = content.apply(master, dryRun);
        }
        for (Problem warning : response.getWarningsList()) {
            spec.commandLine().getErr().println("warning: " + content.describe(warning));
        }
        print(response.getChangesList());
        return 0;
    }

    private AssayFile read() throws IOException {
        try {
            String text = file.equals("-")
                    ? TextDecoder.decode(file, System.in.readNBytes(TextDecoder.MAX_BYTES + 1))
                    : TextDecoder.read(Path.of(file));
            return AssayFile.parse(file, text, System.getenv());
        } catch (InvalidInput e) {
            throw new CommandFailure(e.problem().toString(), e);
        }
    }

    private void print(List<Change> changes) {
        PrintWriter out = spec.commandLine().getOut();
        for (Change change : changes) {
            if (change.getAction() != Change.Action.UNCHANGED) {
                out.printf(
                        "%s%s %s %s%s%n",
                        dryRun ? "would have " : "",
                        change.getAction().name().toLowerCase(Locale.ROOT),
                        change.getKind().replace('_', ' '),
                        Terminal.oneLine(change.getName()),
                        change.getFieldsCount() == 0 ? "" : " (" + String.join(", ", change.getFieldsList()) + ")");
            }
        }
        long unchanged = count(changes, Change.Action.UNCHANGED);
        if (unchanged == changes.size()) {
            out.println("No changes: " + unchanged + " unchanged");
        } else {
            out.printf(
                    dryRun
                            ? "Dry run: %d to create, %d to update, %d unchanged%n"
                            : "%d created, %d updated, %d unchanged%n",
                    count(changes, Change.Action.CREATED),
                    count(changes, Change.Action.UPDATED),
                    unchanged);
        }
    }

    private static long count(List<Change> changes, Change.Action action) {
        return changes.stream().filter(change -> change.getAction() == action).count();
    }
}
