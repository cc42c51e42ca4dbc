package dev.assay.master.apply;

import dev.assay.master.access.Caller;
import dev.assay.master.alerting.AlertRules;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.ApplyService;
import dev.assay.v1.ExportRequest;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Table;
import io.grpc.Status;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Scans what must be scanned without saving anything, then makes all changes in one transaction. */
@GrpcService
public class ApplyApi implements ApplyService {
    private static final int MAX_SOURCES = 1000;
    private static final int MAX_CHANNELS = 1000;
    private static final int MAX_DATASETS = 100_000;
    private static final int MAX_TEMPLATES = 10_000;
    // Just under the command's own deadline.
    private static final Duration TIME_LIMIT = Duration.ofMinutes(9);

    private final Transactions transactions;
    private final StoredSettings stored;
    private final Comparer comparer;
    private final Discovery discovery;
    private final Applier applier;
    private final Pruner pruner;

    ApplyApi(
            Transactions transactions,
            StoredSettings stored,
            Comparer comparer,
            Discovery discovery,
            Applier applier,
            Pruner pruner) {
        this.transactions = transactions;
        this.stored = stored;
        this.comparer = comparer;
        this.discovery = discovery;
        this.applier = applier;
        this.pruner = pruner;
    }

    @Override
    public Uni<ApplyResponse> apply(ApplyRequest request) {
        Caller caller = Caller.current();
        if (!caller.isAdmin()
                && (request.getDataSourcesCount() + request.getChannelsCount() > 0
                        || request.getPrune().getDataSources()
                        || request.getPrune().getChannels())) {
            throw Status.PERMISSION_DENIED
                    .withDescription("only an admin may apply data_sources or channels")
                    .asRuntimeException();
        }
        checkShape(request);
        return transactions
                .run(() -> comparer.compare(request))
                .chain(before -> discovery
                        .scanFor(request, before)
                        .chain(found -> transactions.runAndKeepIf(
                                !request.getValidateOnly(), TIME_LIMIT, () -> change(request, before, found, caller))));
    }

    @Override
    public Uni<ExportResponse> export(ExportRequest request) {
        Problems problems = new Problems();
        problems.maxCount("data_source_names", request.getDataSourceNamesList(), MAX_SOURCES);
        problems.throwIfAny();
        return transactions.run(() -> stored.export(request));
    }

    private Uni<ApplyResponse> change(
            ApplyRequest request, Comparison before, Map<String, List<Table>> found, Caller caller) {
        Work work = Work.start(caller, before);
        return applier.apply(request, found, work)
                .call(() -> request.getValidateOnly() ? comparer.addDifferences(work) : Steps.done())
                .call(() -> request.hasPrune() ? pruner.prune(request, work) : Steps.done())
                .map(ignored -> work.response().build());
    }

    private static void checkShape(ApplyRequest request) {
        Problems problems = new Problems();
        problems.maxCount("data_sources", request.getDataSourcesList(), MAX_SOURCES);
        problems.maxCount("channels", request.getChannelsList(), MAX_CHANNELS);
        problems.maxCount("datasets", request.getDatasetsList(), MAX_DATASETS);
        problems.maxCount("alert_rules", request.getAlertRulesList(), AlertRules.MAX_RULES);
        problems.maxCount("templates", request.getTemplatesList(), MAX_TEMPLATES);
        if (request.hasPrune() && Pruner.namesNothing(request)) {
            problems.add("", Problem.Reason.REQUIRED, "names nothing, so pruning would remove everything");
        }
        problems.throwIfAny();
        requireUnique(
                "data_sources",
                "name",
                request.getDataSourcesList().stream()
                        .map(source -> source.getName().strip())
                        .toList(),
                problems);
        requireUnique(
                "channels",
                "name",
                request.getChannelsList().stream()
                        .map(channel -> channel.getName().strip())
                        .toList(),
                problems);
        requireUnique(
                "alert_rules",
                "name",
                request.getAlertRulesList().stream()
                        .map(rule -> rule.getName().strip())
                        .toList(),
                problems);
        requireUnique(
                "templates",
                "name",
                request.getTemplatesList().stream()
                        .map(template -> template.getName().strip())
                        .toList(),
                problems);
        requireUnique(
                "datasets",
                "dataset_name",
                IntStream.range(0, request.getDatasetsCount())
                        .mapToObj(index -> Datasets.checkedName(
                                        "datasets[" + index + "].dataset_name",
                                        request.getDatasets(index).getDataset().getDatasetName(),
                                        problems)
                                .map(DatasetName::toString)
                                .orElse(""))
                        .toList(),
                problems);
        problems.throwIfAny();
    }

    private static void requireUnique(String list, String field, List<String> names, Problems problems) {
        Set<String> seen = new HashSet<>();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            if (!name.isEmpty() && !seen.add(name)) {
                problems.add(
                        list + "[" + index + "]." + field,
                        Problem.Reason.ALREADY_EXISTS,
                        "duplicate name: " + name + " is already in " + list,
                        "name",
                        name);
            }
        }
    }
}
