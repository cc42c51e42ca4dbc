package dev.assay.master.check;

import com.google.protobuf.Empty;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.BatchCreateChecksResponse;
import dev.assay.v1.Check;
import dev.assay.v1.CheckService;
import dev.assay.v1.CreateCheckRequest;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.ExportChecksRequest;
import dev.assay.v1.ExportChecksResponse;
import dev.assay.v1.GetCheckRequest;
import dev.assay.v1.ImportChecksRequest;
import dev.assay.v1.ImportChecksResponse;
import dev.assay.v1.ListCheckRevisionsRequest;
import dev.assay.v1.ListCheckRevisionsResponse;
import dev.assay.v1.ListChecksRequest;
import dev.assay.v1.ListChecksResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.UpdateCheckRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The RPCs on checks. */
@GrpcService
public class CheckApi implements CheckService {
    private static final String BODY = "check";
    private static final int MAX_BATCH = 2000;
    private static final Map<String, String> ORDERS =
            Map.of("id", "id", "check_name", "checkName", "weight", "weight", "owner", "owner");

    private final Transactions transactions;
    private final Datasets datasets;
    private final DatasetStore datasetStore;
    private final Checks checks;
    private final CheckStore store;
    private final CheckTransfer transfer;
    private final AuditLog audit;

    CheckApi(
            Transactions transactions,
            Datasets datasets,
            DatasetStore datasetStore,
            Checks checks,
            CheckStore store,
            CheckTransfer transfer,
            AuditLog audit) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.datasetStore = datasetStore;
        this.checks = checks;
        this.store = store;
        this.transfer = transfer;
        this.audit = audit;
    }

    @Override
    public Uni<Check> createCheck(CreateCheckRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> createAll(List.of(request.getCheck()), index -> BODY, caller))
                .map(created -> created.get(0));
    }

    @Override
    public Uni<BatchCreateChecksResponse> batchCreateChecks(BatchCreateChecksRequest request) {
        Caller caller = Caller.current();
        Problems problems = new Problems();
        problems.maxCount("checks", request.getChecksList(), MAX_BATCH);
        problems.throwIfAny();
        return transactions
                .run(() -> createAll(request.getChecksList(), index -> "checks[" + index + "]", caller))
                .map(created -> BatchCreateChecksResponse.newBuilder()
                        .addAllChecks(created)
                        .build());
    }

    @Override
    public Uni<Check> getCheck(GetCheckRequest request) {
        return transactions
                .run(() -> require("id", request.getId()).chain(row -> messages(List.of(row))))
                .map(found -> found.get(0));
    }

    @Override
    public Uni<ListChecksResponse> listChecks(ListChecksRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken(), request.getSkip());
        String order = Page.order(request.getOrderBy(), ORDERS, "id");
        return transactions.run(() -> search(request)
                .chain(search -> store.page(search, order, page.offset(), page.size())
                        .chain(this::messages)
                        .map(all -> Slice.fit(all, page.size()))
                        .chain(found -> store.total(search)
                                .map(total -> ListChecksResponse.newBuilder()
                                        .addAllChecks(found)
                                        .setNextPageToken(page.nextByOffset(found.size(), total))
                                        .setTotalSize(total)
                                        .build()))));
    }

    @Override
    public Uni<Check> updateCheck(UpdateCheckRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> lockDatasetOf(request.getId())
                .chain(dataset -> require("id", request.getId()).chain(stored -> {
                    Refusal.requireEtag(BODY + ".etag", request.getCheck().getEtag(), stored.revision);
                    Check given =
                            Masks.merge(CheckMessages.settings(stored), request.getCheck(), request.getUpdateMask());
                    Problems problems = new Problems().at(BODY);
                    if (!given.getDatasetName().isEmpty()
                            && !DatasetName.parse(given.getDatasetName())
                                    .equals(Optional.of(DatasetName.of(dataset)))) {
                        problems.add(
                                "dataset_name",
                                Problem.Reason.INVALID,
                                "cannot change: create the check on the other dataset");
                    }
                    return checks.edit(dataset, caller)
                            .chain(editor -> editor.update(stored, given, problems))
                            .invoke(problems::throwIfAny)
                            .chain(saved -> messages(List.of(stored))
                                    .map(found -> found.get(0).toBuilder()
                                            .addAllWarnings(
                                                    saved.orElseThrow().check().getWarningsList())
                                            .build()));
                })));
    }

    @Override
    public Uni<Empty> deleteCheck(DeleteCheckRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> lockDatasetOf(request.getId())
                        .call(dataset -> require("id", request.getId())
                                .call(check -> store.delete(check))
                                .call(check -> audit.record(
                                        caller,
                                        "check.delete",
                                        CheckMessages.fullName(dataset.datasetName, check.checkName),
                                        ""))))
                .replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<ListCheckRevisionsResponse> listCheckRevisions(ListCheckRevisionsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        return transactions
                .run(() -> require("check_id", request.getCheckId())
                        .chain(check -> store.revisions(check.id, page.beforeId(), page.size() + 1)))
                .map(rows -> Slice.byId(page, rows, CheckMessages::revision, row -> row.id))
                .map(slice -> ListCheckRevisionsResponse.newBuilder()
                        .addAllRevisions(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<ImportChecksResponse> importChecks(ImportChecksRequest request) {
        return transfer.importFile(request, Caller.current())
                .map(saved ->
                        ImportChecksResponse.newBuilder().addAllChecks(saved).build());
    }

    @Override
    public Uni<ExportChecksResponse> exportChecks(ExportChecksRequest request) {
        return transfer.exportFile(request.getDatasetName())
                .map(text -> ExportChecksResponse.newBuilder().setSodacl(text).build());
    }

    private Uni<List<Check>> createAll(List<Check> given, Function<Integer, String> fieldOf, Caller caller) {
        Problems problems = new Problems();
        Map<String, List<Integer>> byDataset = IntStream.range(0, given.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> given.get(index).getDatasetName(), TreeMap::new, Collectors.toList()));
        Map<Integer, Check> created = new TreeMap<>();
        return Steps.forEach(
                        byDataset.entrySet(),
                        group -> datasets.lock(fieldOf.apply(group.getValue().get(0)) + ".dataset_name", group.getKey())
                                .chain(dataset -> checks.edit(dataset, caller))
                                .chain(editor -> Steps.forEach(
                                        group.getValue(),
                                        index -> editor.create(given.get(index), problems.at(fieldOf.apply(index)))
                                                .invoke(saved ->
                                                        saved.ifPresent(check -> created.put(index, check.check())))))
                                .call(Sql::flushAndForget))
                .invoke(problems::throwIfAny)
                .map(ignored -> List.copyOf(created.values()));
    }

    // The check is read only after this, so what is read cannot change under the caller.
    private Uni<DatasetRow> lockDatasetOf(long checkId) {
        return store.datasetIdOf(checkId)
                .chain(id -> datasets.lock(id.orElseThrow(() -> Refusal.notFound("id", "check", checkId))));
    }

    private Uni<CheckRow> require(String field, long id) {
        return store.findById(id).onItem().ifNull().failWith(() -> Refusal.notFound(field, "check", id));
    }

    private Uni<CheckStore.Search> search(ListChecksRequest request) {
        Uni<Long> datasetId = request.getDatasetName().isEmpty()
                ? Uni.createFrom().item(0L)
                : datasets.require("dataset_name", request.getDatasetName()).map(dataset -> dataset.id);
        return datasetId.map(id -> new CheckStore.Search(
                id,
                request.getSearch().strip(),
                request.getOwner(),
                request.getDimension(),
                List.copyOf(request.getStatesList())));
    }

    private Uni<List<Check>> messages(List<CheckRow> rows) {
        return datasetStore
                .namesOf(rows.stream().map(row -> row.datasetId).collect(Collectors.toSet()))
                .chain(names -> store.statuses(rows.stream().map(row -> row.id).toList())
                        .map(statuses -> rows.stream()
                                .map(row -> CheckMessages.full(
                                        row, names.getOrDefault(row.datasetId, ""), statuses.get(row.id)))
                                .toList()));
    }
}
