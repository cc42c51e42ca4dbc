package dev.assay.cli.dbt;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.dbt.Node.Relation;
import dev.assay.cli.records.Terminal;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.DatasetServiceGrpc;
import dev.assay.v1.ListDataSourcesRequest;
import dev.assay.v1.ListDataSourcesResponse;
import dev.assay.v1.ListDatasetsRequest;
import dev.assay.v1.ListDatasetsResponse;
import dev.assay.v1.ScanDataSourceRequest;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Looks for a project's tables in the master's catalog. */
record TableSearch(Master master, PrintWriter err) {
    private static final int PAGE_SIZE = 1000;

    /** Searches the named sources, or all active ones. */
    Tables find(Manifest manifest, List<String> sourceNames) {
        Set<Relation> relations = manifest.nodes().stream()
                .flatMap(node -> node.relation().stream())
                .collect(toSet());
        List<DataSource> sources = sources(sourceNames);
        Tables tables = new Tables(relations, manifest.adapter(), datasets(sources, relations));
        if (tables.size() < relations.size()) {
            // dbt may have built them since the last scan.
            for (DataSource source : sources) {
                if (tables.size() == 0 || tables.sources().contains(source) || isNamedBy(relations, source)) {
                    scan(source);
                }
            }
            tables = new Tables(relations, manifest.adapter(), datasets(sources, relations));
        }
        if (tables.size() == 0 && !relations.isEmpty()) {
            throw new CommandFailure("none of the project's tables, such as "
                    + relations.stream()
                            .map(Relation::toString)
                            .sorted()
                            .findFirst()
                            .orElseThrow() + ", is in "
                    + sources.stream().map(DataSource::getName).collect(joining(" or "))
                    + ". Has dbt built them, and does the source's db_name or include_db_list cover their schemas?");
        }
        if (sourceNames.isEmpty()) {
            tables.requireSameDatabases();
        }
        return tables;
    }

    /** The named sources, or all active ones. */
    List<DataSource> sources(List<String> names) {
        List<DataSource> all = new ArrayList<>();
        String token = "";
        do {
            ListDataSourcesRequest request = ListDataSourcesRequest.newBuilder()
                    .setPageSize(PAGE_SIZE)
                    .setPageToken(token)
                    .build();
            ListDataSourcesResponse page =
                    master.call(DataSourceServiceGrpc::newBlockingStub, stub -> stub.listDataSources(request));
            all.addAll(page.getDataSourcesList());
            token = page.getNextPageToken();
        } while (!token.isEmpty());
        List<String> known = all.stream().map(DataSource::getName).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new CommandFailure(
                        "--source: there is no data source named " + Hints.quote(name) + Hints.didYouMean(name, known));
            }
        }
        List<DataSource> chosen = all.stream()
                .filter(source -> names.isEmpty() ? source.getIsActive() : names.contains(source.getName()))
                .toList();
        if (chosen.isEmpty()) {
            throw new CommandFailure("there is no active data source. Add dbt's database with 'assay apply' first");
        }
        return chosen;
    }

    private static boolean isNamedBy(Set<Relation> relations, DataSource source) {
        return !source.getCatalog().isEmpty()
                && relations.stream().anyMatch(relation -> relation.database().equalsIgnoreCase(source.getCatalog()));
    }

    private List<Table> datasets(List<DataSource> sources, Set<Relation> relations) {
        Set<List<String>> wanted = relations.stream().map(Tables::key).collect(toSet());
        List<Table> found = new ArrayList<>();
        for (DataSource source : sources) {
            String token = "";
            do {
                ListDatasetsRequest request = ListDatasetsRequest.newBuilder()
                        .setDataSourceName(source.getName())
                        .setPageSize(PAGE_SIZE)
                        .setPageToken(token)
                        .build();
                ListDatasetsResponse page =
                        master.call(DatasetServiceGrpc::newBlockingStub, stub -> stub.listDatasets(request));
                page.getDatasetsList().stream()
                        .filter(dataset -> !dataset.getIsMissing() && wanted.contains(Tables.key(dataset)))
                        .forEach(dataset -> found.add(new Table(source, dataset)));
                token = page.getNextPageToken();
            } while (!token.isEmpty());
        }
        return found;
    }

    private void scan(DataSource source) {
        ScanDataSourceRequest request =
                ScanDataSourceRequest.newBuilder().setName(source.getName()).build();
        String failure;
        try {
            failure = master.call(DataSourceServiceGrpc::newBlockingStub, stub -> stub.scanDataSource(request))
                    .getLastScanError();
        } catch (CommandFailure e) {
            failure = String.valueOf(e.getMessage());
        }
        if (!failure.isEmpty()) {
            err.println(Terminal.oneLine("warning: cannot scan " + source.getName() + " for new tables: " + failure));
        }
    }
}
