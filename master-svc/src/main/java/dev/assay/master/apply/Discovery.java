package dev.assay.master.apply;

import dev.assay.master.catalog.Sources;
import dev.assay.master.dispatch.AwaitedJobs;
import dev.assay.master.dispatch.JobMessages;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import dev.assay.v1.Table;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lists the tables of the sources that an apply adds or changes, or in which it names a table that is not known. */
@ApplicationScoped
class Discovery {
    private final Transactions transactions;
    private final Sources sources;
    private final DataSourceStore sourceStore;
    private final DatasetStore datasets;
    private final JobMessages messages;
    private final AwaitedJobs jobs;

    Discovery(
            Transactions transactions,
            Sources sources,
            DataSourceStore sourceStore,
            DatasetStore datasets,
            JobMessages messages,
            AwaitedJobs jobs) {
        this.transactions = transactions;
        this.sources = sources;
        this.sourceStore = sourceStore;
        this.datasets = datasets;
        this.messages = messages;
        this.jobs = jobs;
    }

    /** The tables found, by the source's name. Nothing is saved. */
    Uni<Map<String, List<Table>>> scanFor(ApplyRequest request, Comparison before) {
        return transactions
                .run(() -> targets(request, before))
                .chain(targets -> Steps.map(targets, this::scan))
                .map(found -> found.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private Uni<Map.Entry<String, List<Table>>> scan(Target target) {
        return jobs.ask(JobMessages.scan(target.source()))
                .map(answer -> Map.entry(
                        target.source().getName(),
                        answer.orRefuse(answer.failure().map(target::fieldToFix).orElse(""))
                                .getTablesList()));
    }

    private Uni<List<Target>> targets(ApplyRequest request, Comparison before) {
        Problems problems = new Problems();
        Map<String, Target> inFile = new HashMap<>();
        Map<String, Target> toScan = new LinkedHashMap<>();
        return Steps.forEachIndexed(
                        request.getDataSourcesList(),
                        (given, index) -> before.isAsStored(given)
                                ? Steps.done()
                                : sourceStore.byName(given.getName().strip()).invoke(stored -> {
                                    String path = "data_sources[" + index + "]";
                                    Sources.Draft draft = sources.draft(given, stored, problems.at(path));
                                    Target target = new Target(
                                            draft.settings().toBuilder()
                                                    .setId(stored.map(source -> source.id)
                                                            .orElse(0L))
                                                    .build(),
                                            path,
                                            true);
                                    inFile.put(draft.settings().getName(), target);
                                    if (draft.needsScan()) {
                                        toScan.put(draft.settings().getName(), target);
                                    }
                                }))
                .invoke(problems::throwIfAny)
                .chain(() -> Steps.forEachIndexed(request.getDatasetsList(), (applied, index) -> {
                    DatasetName name = DatasetApplier.nameOf(applied);
                    return toScan.containsKey(name.source()) || before.isAsStored(name.toString())
                            ? Steps.done()
                            : datasets.hasTable(name)
                                    .call(isKnown -> isKnown
                                            ? Steps.done()
                                            : sourceOf(name, "datasets[" + index + "].dataset_name", inFile)
                                                    .invoke(target -> {
                                                        if (target.source().getIsActive()) {
                                                            toScan.put(name.source(), target);
                                                        }
                                                    }));
                }))
                .map(ignored -> List.copyOf(toScan.values()));
    }

    private Uni<Target> sourceOf(DatasetName name, String field, Map<String, Target> inFile) {
        Target named = inFile.get(name.source());
        return named != null
                ? Uni.createFrom().item(named)
                : sources.require(field, name.source())
                        .map(source -> new Target(messages.withPassword(source), field, false));
    }

    /** A source to scan, and the place in the request that a failure points at. */
    private record Target(DataSource source, String path, boolean isInFile) {
        String fieldToFix(Problem problem) {
            if (isInFile && problem.getReason() == Problem.Reason.SOURCE_LOGIN_REFUSED) {
                return path + ".password";
            }
            if (isInFile && problem.getReason() == Problem.Reason.SOURCE_UNREACHABLE) {
                return path + ".host";
            }
            return path;
        }
    }
}
