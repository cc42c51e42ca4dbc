package dev.assay.cli.dbt;

import static java.util.stream.Collectors.toSet;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.apply.ChangePrinter;
import dev.assay.cli.apply.SystemExport;
import dev.assay.cli.client.Master;
import dev.assay.cli.imports.ImportOptions;
import dev.assay.cli.imports.NotConverted;
import dev.assay.cli.records.Terminal;
import dev.assay.v1.Change;
import dev.assay.v1.DataSource;
import dev.assay.v1.DbtServiceGrpc;
import dev.assay.v1.DbtTest;
import dev.assay.v1.ImportDbtProjectRequest;
import dev.assay.v1.ImportDbtProjectResponse;
import dev.assay.v1.LoadDbtResultsRequest;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "dbt",
        description = "Turn a dbt project's tests into checks and keep its lineage, or load the results of its tests.",
        sortOptions = false,
        footer = "%n" + Master.HELP)
public final class DbtCommand implements Callable<Integer> {
    private static final int LARGEST_REQUEST = 16 << 20;

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "manifest.json, run_results.json, both, or the folder that holds them.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "The data source that dbt builds in, if several hold its tables. May be repeated.")
    List<String> sourceNames = new ArrayList<>();

    @Option(
            names = "--alert",
            paramLabel = "TO",
            description = "A channel or an email address to add to each check's alert_list. May be repeated.")
    List<String> alertList = new ArrayList<>();

    @Option(names = "--prune", description = "Delete the checks of tests that the project no longer has.")
    boolean prune;

    @Mixin
    ImportOptions options = new ImportOptions();

    @Override
    public Integer call() {
        List<Artifact> artifacts =
                paths.stream().flatMap(path -> Artifact.at(path).stream()).toList();
        // All is read first, so that a broken file changes nothing.
        Optional<Manifest> manifest = manifest(artifacts);
        List<RunResults> runs = artifacts.stream()
                .filter(artifact -> artifact.kind() == Artifact.Kind.RUN_RESULTS && !options.print())
                .map(RunResults::read)
                .sorted(Comparator.comparing(RunResults::time))
                .toList();
        try (Master master = Master.connect(System.getenv())) {
            TableSearch search = new TableSearch(master, err());
            List<DataSource> sources = sourceNames.isEmpty() ? List.of() : search.sources(sourceNames);
            Set<String> comingTests = Set.of();
            if (manifest.isPresent()) {
                Tables tables = search.find(manifest.get(), sourceNames);
                Conversion conversion = new Conversion(manifest.get(), tables);
                sources = tables.sources();
                importProject(master, conversion.request(), tables.inactive());
                NotConverted.print(conversion.notConverted(), err());
                comingTests = conversion.request().getTestsList().stream()
                        .filter(test -> !test.getDatasetName().isEmpty())
                        .map(DbtTest::getUniqueId)
                        .filter(id -> options.dryRun())
                        .collect(toSet());
            }
            LoadDbtResultsRequest settings = LoadDbtResultsRequest.newBuilder()
                    .addAllDataSourceNames(
                            sources.stream().map(DataSource::getName).toList())
                    .addAllAlertList(alertList)
                    .setValidateOnly(options.dryRun())
                    .build();
            for (RunResults run : runs) {
                ResultsUpload.send(master, run, settings, comingTests).print(out(), err());
            }
        }
        return 0;
    }

    private Optional<Manifest> manifest(List<Artifact> artifacts) {
        List<Artifact> manifests = artifacts.stream()
                .filter(artifact -> artifact.kind() == Artifact.Kind.MANIFEST)
                .toList();
        if (manifests.size() > 1) {
            throw new CommandFailure("give one manifest at a time, not "
                    + manifests.get(0).file() + " and " + manifests.get(1).file());
        }
        if (manifests.isEmpty() && (prune || options.print())) {
            throw new CommandFailure((prune ? "--prune" : "--print") + " needs a manifest.json");
        }
        return manifests.stream().findFirst().map(Manifest::read);
    }

    private void importProject(Master master, ImportDbtProjectRequest project, Set<String> inactive) {
        ImportDbtProjectRequest request = project.toBuilder()
                .addAllAlertList(alertList)
                .setPrune(prune)
                .setValidateOnly(options.dryRun())
                .build();
        if (options.print()) {
            out().print(ChecksFile.write(
                    request, SystemExport.read(master, List.of()).getConfiguration()));
            return;
        }
        if (request.getSerializedSize() > LARGEST_REQUEST) {
            throw new CommandFailure("the project's checks and lineage are past the limit of 16 MiB");
        }
        ImportDbtProjectResponse response =
                master.call(DbtServiceGrpc::newBlockingStub, stub -> stub.importDbtProject(request));
        ChangePrinter.print(response.getChangesList(), options.dryRun(), out());
        Set<String> changed =
                response.getChangesList().stream().map(Change::getName).collect(toSet());
        project.getTestsList().stream()
                .filter(test -> !test.getCheckYml().isEmpty())
                .map(DbtTest::getDatasetName)
                .distinct()
                .filter(name -> inactive.contains(name) && !changed.contains(name))
                .forEach(name -> err().println("warning: " + Terminal.oneLine(name)
                        + " is switched off, so no schedule runs its checks"));
        if (response.getStaleChecksCount() > 0) {
            String deleted = options.dryRun() ? "would be deleted" : "deleted";
            out().println("No longer in the project, and " + (prune ? deleted : "kept until --prune") + ": "
                    + response.getStaleChecksCount());
            response.getStaleChecksList().forEach(check -> out().println("  " + Terminal.oneLine(check)));
        }
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
