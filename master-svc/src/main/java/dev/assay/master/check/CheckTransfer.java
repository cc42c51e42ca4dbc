package dev.assay.master.check;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.sodacl.CheckFiles;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.master.access.Caller;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Check;
import dev.assay.v1.ImportChecksRequest;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Imports and exports SodaCL files. Parsing a whole file takes too long for the event loop. */
@ApplicationScoped
class CheckTransfer {
    private static final String DATASET = "dataset_name";
    private static final String CONTENT = "content";

    private final Transactions transactions;
    private final Datasets datasets;
    private final DatasetStore datasetStore;
    private final CheckStore store;
    private final Checks checks;

    CheckTransfer(
            Transactions transactions, Datasets datasets, DatasetStore datasetStore, CheckStore store, Checks checks) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.datasetStore = datasetStore;
        this.store = store;
        this.checks = checks;
    }

    Uni<List<Check>> importFile(ImportChecksRequest request, Caller caller) {
        return transactions
                .run(() -> datasets.require(DATASET, request.getDatasetName())
                        .chain(home -> datasetStore
                                .tableNames(home.dataSourceId, home.dbName)
                                .map(tables -> new Db(DatasetName.of(home), tables))))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(db -> db.split(request.getContent().toByteArray()))
                .chain(byDataset -> transactions.runAndKeepIf(
                        !request.getValidateOnly(),
                        () -> Steps.map(byDataset.entrySet(), entry -> save(entry.getKey(), entry.getValue(), caller))))
                .map(saved -> saved.stream().flatMap(List::stream).toList());
    }

    Uni<String> exportFile(String datasetName) {
        return transactions
                .run(() -> datasets.require(DATASET, datasetName)
                        .chain(dataset -> store.ofDataset(dataset.id)
                                .map(rows -> rows.stream()
                                        .map(row -> CheckFiles.Part.of(dataset.tableName, row.checkName, row.checkYml))
                                        .toList())))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(CheckFiles::join);
    }

    private Uni<List<Check>> save(DatasetName name, List<CheckFiles.Part> parts, Caller caller) {
        return datasets.lock(CONTENT, name.toString())
                .chain(dataset -> checks.edit(dataset, caller))
                .chain(editor -> Steps.map(parts, part -> save(editor, part)))
                .call(Sql::flushAndForget);
    }

    // A file says nothing of weight, owner or alerts, so a check that exists keeps its own.
    private static Uni<Check> save(Checks.Editor editor, CheckFiles.Part part) {
        Check given =
                editor.named(part.name()).map(CheckMessages::settings).orElse(Check.getDefaultInstance()).toBuilder()
                        .setCheckName(part.name())
                        .setCheckYml(part.checkYml())
                        .build();
        Problems problems = new Problems();
        return editor.put(given, problems)
                .map(saved -> saved.orElseThrow(() -> Refusal.of(problems.list().stream()
                                .map(problem -> at(part, problem))
                                .toList()))
                        .check());
    }

    private static Problem at(CheckFiles.Part part, Problem problem) {
        return problem.toBuilder()
                .setField(CONTENT)
                .setLine(part.location().line())
                .setColumn(part.location().column())
                .build();
    }

    /** The db that a file is imported into. */
    private record Db(DatasetName home, List<String> tables) {
        Map<DatasetName, List<CheckFiles.Part>> split(byte[] content) {
            CheckFiles.Split split;
            try {
                split = CheckFiles.split(TextDecoder.decode("", content), home.source(), tables);
            } catch (InvalidInput e) {
                throw Refusal.of(List.of(CheckInspector.problem(CONTENT, e.problem())));
            }
            if (!split.errors().isEmpty()) {
                throw Refusal.of(split.errors().stream()
                        .map(error -> CheckInspector.problem(CONTENT, error))
                        .toList());
            }
            return split.parts().stream()
                    .collect(Collectors.groupingBy(this::datasetOf, LinkedHashMap::new, Collectors.toList()));
        }

        private DatasetName datasetOf(CheckFiles.Part part) {
            TableName named = part.table();
            if (named == null) {
                return home;
            }
            String table = named.table().name();
            return tables.stream()
                    .filter(table::equals)
                    .findFirst()
                    .or(() -> tables.stream()
                            .filter(known -> named.table().resembles(Identifier.exact(known)))
                            .findFirst())
                    .map(found -> new DatasetName(home.source(), home.db(), found))
                    .orElseThrow(() -> Refusal.of(List.of(at(
                            part,
                            Problems.problem(
                                    "",
                                    Problem.Reason.NOT_FOUND,
                                    home.db() + " has no table " + table,
                                    "name",
                                    table)))));
        }
    }
}
