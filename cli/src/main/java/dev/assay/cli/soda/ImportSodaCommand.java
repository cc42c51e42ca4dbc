package dev.assay.cli.soda;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.apply.AssayFile;
import dev.assay.cli.apply.AssayText;
import dev.assay.cli.apply.ChangePrinter;
import dev.assay.cli.apply.SecretVariables;
import dev.assay.cli.apply.SystemExport;
import dev.assay.cli.client.Master;
import dev.assay.cli.imports.ImportOptions;
import dev.assay.cli.imports.NotConverted;
import dev.assay.cli.records.Terminal;
import dev.assay.cli.scan.SodaProject;
import dev.assay.engine.check.Location;
import dev.assay.engine.sodacl.ScanFiles;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.DataSource;
import dev.assay.v1.SecretName;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "soda",
        description = "Make sources and checks from a folder of SodaCL and its configuration.",
        sortOptions = false,
        footer = "%nIt connects to each source, as a scan does, to list its tables.%n" + Master.HELP)
public final class ImportSodaCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FOLDER", description = "The SodaCL files, at any depth.")
    Path folder = Path.of("");

    @Option(
            names = {"-d", "--data-source"},
            paramLabel = "SOURCE",
            description = "The data source of all files. Default: SODA_DATA_SOURCE, or one for each file.")
    @Nullable
    String source;

    @Option(
            names = {"-c", "--configuration"},
            paramLabel = "FILE",
            description = "A file of data sources; may be repeated. Default: those in FOLDER, or in ~/.soda.")
    List<Path> configurations = new ArrayList<>();

    @Option(
            names = {"-v", "--variable"},
            paramLabel = "NAME=VALUE",
            description = "A variable to store in the checks that use it; may be repeated.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Mixin
    ImportOptions options = new ImportOptions();

    private final Map<String, String> environment;
    private final Report report = new Report();

    public ImportSodaCommand() {
        this(System.getenv());
    }

    ImportSodaCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Conversion conversion = convert();
        ApplyRequest request = conversion.request();
        if (request.getDatasetsCount() == 0) {
            printWarnings(err);
            NotConverted.print(report.notConverted(), err);
            throw new CommandFailure(folder + " has no check that can be imported");
        }
        if (options.print()) {
            out.print(AssayText.write(request, passwordVariables(conversion)));
        } else {
            ApplyResponse response = apply(request, conversion);
            response.getWarningsList().forEach(warning -> report.warn(conversion.describe(warning)));
            ChangePrinter.print(response.getChangesList(), options.dryRun(), out);
        }
        printWarnings(err);
        NotConverted.print(report.notConverted(), err);
        return 0;
    }

    private Conversion convert() {
        if (!Files.exists(folder)) {
            throw new CommandFailure("there is no folder " + folder);
        }
        variables.keySet().stream()
                .filter(ScanFiles::isSetByRuns)
                .forEach(name -> report.warn("-v " + name + " is not stored, since each run sets it"));
        Clock clock = Clock.systemUTC();
        try {
            SodaProject project = new SodaProject(folder, configurations, environment, variables, clock);
            try (ProjectSources sources = new ProjectSources(project, report)) {
                Conversion conversion = new Conversion(sources, report);
                FileSorter sorter = new FileSorter(
                        folder, project, sources, Variables.forScan(environment, variables, clock.instant()), report);
                chosenSource(project)
                        .map(name -> Map.of(name, project.checkFiles()))
                        .orElseGet(sorter::bySource)
                        .forEach((name, files) -> sources.get(name)
                                .ifPresentOrElse(
                                        connected -> conversion.add(connected, files, environment, variables),
                                        () -> leaveOut(files, name)));
                project.remarks().forEach(report::warn);
                return conversion;
            }
        } catch (InvalidInput e) {
            throw new CommandFailure(e.problem().toString(), e);
        } catch (SourceException e) {
            throw new CommandFailure("cannot look up a table: " + e.getMessage(), e);
        }
    }

    private Optional<String> chosenSource(SodaProject project) {
        List<String> names = project.sourceNames();
        if (names.isEmpty()) {
            throw new CommandFailure((configurations.isEmpty() ? "no file in " + folder : "no configuration file")
                    + " has a section 'data_source NAME'. Name the one that does with -c");
        }
        String name = source == null ? environment.getOrDefault("SODA_DATA_SOURCE", "") : source;
        if (!name.isEmpty() && !names.contains(name)) {
            throw new CommandFailure("the configuration has no data source " + Hints.quote(name) + ". It has: "
                    + String.join(", ", names));
        }
        return Optional.of(name).filter(chosen -> !chosen.isEmpty());
    }

    private void leaveOut(List<Path> files, String sourceName) {
        files.forEach(file -> report.leaveOut(
                new Location(file.toString(), 1, 1), "Its data source, " + sourceName + ", cannot be used"));
    }

    private ApplyResponse apply(ApplyRequest imported, Conversion conversion) {
        try (Master master = Master.connect(environment)) {
            List<String> names = imported.getDataSourcesList().stream()
                    .map(DataSource::getName)
                    .toList();
            ApplyRequest request =
                    Reimport.over(SystemExport.read(master, names).getConfiguration(), imported);
            return AssayFile.send(
                    master,
                    request.toBuilder().setValidateOnly(options.dryRun()).build(),
                    conversion::describe);
        }
    }

    private static Map<SecretName, String> passwordVariables(Conversion conversion) {
        Map<SecretName, String> passwords = conversion.passwords();
        Map<SecretName, String> madeUp = SecretVariables.of(List.copyOf(passwords.keySet()));
        passwords.replaceAll((secret, own) -> own.isEmpty() ? madeUp.getOrDefault(secret, own) : own);
        return passwords;
    }

    private void printWarnings(PrintWriter err) {
        report.warnings().forEach(warning -> err.println("warning: " + Terminal.oneLine(warning)));
    }
}
