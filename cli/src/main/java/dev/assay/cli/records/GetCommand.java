package dev.assay.cli.records;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.Dataset;
import dev.assay.v1.DatasetServiceGrpc;
import dev.assay.v1.GetDataSourceRequest;
import dev.assay.v1.GetDatasetRequest;
import dev.assay.v1.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "get",
        description = "List records, as a table or as JSON.",
        sortOptions = false,
        footer = "%n" + Master.HELP)
public final class GetCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "KIND", description = "One of: ${COMPLETION-CANDIDATES}.")
    Kind kind = Kind.RESULTS;

    @Option(names = "--dataset", paramLabel = "NAME", description = "Only the records of this dataset.")
    String datasetName = "";

    @Option(names = "--history", description = "Also the results that a later run replaced.")
    boolean history;

    @Option(
            names = "--state",
            paramLabel = "S",
            split = ",",
            description = "Only partitions in these states: ok, missing, changed.")
    List<String> states = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON array, with every field.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (history && kind != Kind.RESULTS) {
            throw new CommandFailure("--history applies only to results");
        }
        if (!datasetName.isEmpty() && (kind == Kind.WORKERS || kind == Kind.ALERT_RULES)) {
            throw new CommandFailure("--dataset does not apply to " + kind);
        }
        if (!states.isEmpty() && kind != Kind.PARTITIONS) {
            throw new CommandFailure("--state applies only to partitions");
        }
        List<Partition.State> wanted = states.stream().map(GetCommand::state).toList();
        try (Master master = Master.connect(System.getenv())) {
            Printer printer = Printer.to(spec.commandLine().getOut(), json, kind.columns());
            if (datasetName.isEmpty()) {
                kind.list(master, "", history, wanted).forEach(printer::print);
            } else {
                printForDataset(master, printer, wanted);
            }
            printer.finish();
        }
        return 0;
    }

    private static Partition.State state(String typed) {
        return Stream.of(Partition.State.OK, Partition.State.MISSING, Partition.State.CHANGED)
                .filter(state -> state.name().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("--state must be ok, missing or changed, not '" + typed + "'"));
    }

    /** Asks for the dataset first, so that a mistyped name is an error rather than an empty list. */
    private void printForDataset(Master master, Printer printer, List<Partition.State> wanted) throws IOException {
        Dataset dataset = master.call(
                DatasetServiceGrpc::newBlockingStub,
                stub -> stub.getDataset(GetDatasetRequest.newBuilder()
                        .setDatasetName(datasetName)
                        .build()));
        if (kind == Kind.DATASETS) {
            printer.print(List.of(dataset));
        } else if (kind == Kind.SOURCES) {
            GetDataSourceRequest request = GetDataSourceRequest.newBuilder()
                    .setName(dataset.getDataSourceName())
                    .build();
            DataSource source =
                    master.call(DataSourceServiceGrpc::newBlockingStub, stub -> stub.getDataSource(request));
            printer.print(List.of(source));
        } else {
            kind.list(master, dataset.getDatasetName(), history, wanted).forEach(printer::print);
            if (kind == Kind.PARTITIONS && dataset.hasPartitioning()) {
                SweepNotes.printLast(
                        master, dataset.getDatasetName(), spec.commandLine().getErr());
            }
        }
    }
}
