package dev.assay.cli.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.DataSource;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.SecretName;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Print the system's assay.yml, without secrets.",
        sortOptions = false,
        footer = "%n" + Master.HELP)
public final class ExportCommand implements Callable<Integer> {
    private static final String SECRETS_NOTE =
            "# Secrets are left out. Each ${?NAME} keeps the stored one, unless that variable is set.\n\n";

    @Spec
    CommandSpec spec;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "Print only this data source and its datasets; may be repeated.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--schema", description = "Print the JSON Schema of assay.yml instead. Needs no server.")
    boolean schema;

    @Override
    public Integer call() throws IOException {
        String text = schema ? schema() : export();
        PrintWriter out = spec.commandLine().getOut();
        out.print(text);
        // A file that is cut short would prune what it lost.
        if (out.checkError()) {
            throw new CommandFailure("cannot write all of the export to standard output");
        }
        if (text.getBytes(UTF_8).length > AssayFile.MAX_BYTES) {
            spec.commandLine()
                    .getErr()
                    .println("warning: apply takes files of up to 32 MiB. Export this system in parts, with --source");
        }
        return 0;
    }

    static String schema() throws IOException {
        try (InputStream in = requireNonNull(ExportCommand.class.getResourceAsStream("assay.schema.json"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String export() {
        ExportResponse export;
        try (Master master = Master.connect(System.getenv())) {
            export = SystemExport.read(master, sources);
        }
        List<String> found = export.getConfiguration().getDataSourcesList().stream()
                .map(DataSource::getName)
                .toList();
        for (String source : sources) {
            if (!found.contains(source)) {
                throw new CommandFailure("there is no data source " + Hints.quote(source));
            }
        }
        Map<SecretName, String> variables = SecretVariables.of(export.getSecretsList());
        return (variables.isEmpty() ? "" : SECRETS_NOTE)
                + (sources.isEmpty()
                        ? AssayText.writeWhole(export.getConfiguration(), variables)
                        : AssayText.write(export.getConfiguration(), variables));
    }
}
