package dev.assay.master.catalog;

import com.google.protobuf.Empty;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Timestamp;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.BatchUpdateDatasetsRequest;
import dev.assay.v1.BatchUpdateDatasetsResponse;
import dev.assay.v1.Change;
import dev.assay.v1.CreateDatasetRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.DatasetService;
import dev.assay.v1.DeleteDatasetRequest;
import dev.assay.v1.GetDatasetRequest;
import dev.assay.v1.ListDatasetsRequest;
import dev.assay.v1.ListDatasetsResponse;
import dev.assay.v1.PreviewScheduleRequest;
import dev.assay.v1.PreviewScheduleResponse;
import dev.assay.v1.UpdateDatasetRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The RPCs on datasets. */
@GrpcService
public class DatasetApi implements DatasetService {
    private static final String NAME = "dataset_name";
    private static final String BODY = "dataset";
    private static final int MAX_BATCH = 1000;
    private static final int PREVIEWED_RUNS = 5;
    private static final Map<String, String> ORDERS =
            Map.of(NAME, "datasetName", "next_run_time", "nextRunAt", "is_active", "isActive");

    private final Transactions transactions;
    private final Datasets datasets;
    private final DatasetStore store;
    private final Sources sources;
    private final CheckStore checks;
    private final RunQueue runs;
    private final ScanNow scanNow;
    private final AuditLog audit;
    private final Clock clock;

    DatasetApi(
            Transactions transactions,
            Datasets datasets,
            DatasetStore store,
            Sources sources,
            CheckStore checks,
            RunQueue runs,
            ScanNow scanNow,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.store = store;
        this.sources = sources;
        this.checks = checks;
        this.runs = runs;
        this.scanNow = scanNow;
        this.audit = audit;
        this.clock = clock;
    }

    @Override
    public Uni<Dataset> createDataset(CreateDatasetRequest request) {
        Caller caller = Caller.current();
        String field = BODY + "." + NAME;
        DatasetName name = Datasets.name(field, request.getDataset().getDatasetName());
        return transactions
                .run(() -> store.byName(name))
                .call(known -> known.isPresent()
                        ? Steps.done()
                        : scanNow.scan(field, name.source()).invoke(answer -> answer.orRefuse(field)))
                .chain(() -> transactions.run(() -> datasets.lock(field, name.toString())
                        .call(dataset -> {
                            if (dataset.isActive) {
                                throw Refusal.alreadyExists(field, "dataset", dataset.datasetName);
                            }
                            return configure(
                                    dataset,
                                    request.getDataset(),
                                    FieldMask.getDefaultInstance(),
                                    caller,
                                    DatasetMessages.settings(dataset).toBuilder()
                                            .setIsActive(true)
                                            .build());
                        })
                        .chain(this::message)));
    }

    @Override
    public Uni<Dataset> getDataset(GetDatasetRequest request) {
        return transactions.run(
                () -> datasets.require(NAME, request.getDatasetName()).chain(this::message));
    }

    @Override
    public Uni<ListDatasetsResponse> listDatasets(ListDatasetsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken(), request.getSkip());
        String order = Page.order(request.getOrderBy(), ORDERS, "datasetName");
        return transactions.run(() -> search(request)
                .chain(search -> store.page(search, order, page.offset(), page.size())
                        .chain(rows -> messages(rows, !request.getOmitColumns()))
                        .map(all -> Slice.fit(all, page.size()))
                        .chain(found -> store.total(search)
                                .map(total -> ListDatasetsResponse.newBuilder()
                                        .addAllDatasets(found)
                                        .setNextPageToken(page.nextByOffset(found.size(), total))
                                        .setTotalSize(total)
                                        .build()))));
    }

    @Override
    public Uni<Dataset> updateDataset(UpdateDatasetRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> datasets.lock(NAME, request.getDatasetName())
                .invoke(dataset ->
                        Refusal.requireEtag(BODY + ".etag", request.getDataset().getEtag(), dataset.revision))
                .call(dataset -> update(dataset, request.getDataset(), request.getUpdateMask(), caller))
                .chain(this::message));
    }

    @Override
    public Uni<BatchUpdateDatasetsResponse> batchUpdateDatasets(BatchUpdateDatasetsRequest request) {
        Caller caller = Caller.current();
        Problems problems = new Problems();
        problems.maxCount("dataset_names", request.getDatasetNamesList(), MAX_BATCH);
        problems.throwIfAny();
        return transactions
                .run(() -> Steps.map(
                                request.getDatasetNamesList(),
                                name -> datasets.lock("dataset_names", name)
                                        .call(dataset ->
                                                update(dataset, request.getDataset(), request.getUpdateMask(), caller))
                                        .call(Sql::flushAndForget))
                        .chain(rows -> messages(rows, false)))
                .map(changed -> BatchUpdateDatasetsResponse.newBuilder()
                        .addAllDatasets(changed)
                        .build());
    }

    @Override
    public Uni<Empty> deleteDataset(DeleteDatasetRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> datasets.lock(NAME, request.getDatasetName())
                        .call(dataset -> checks.countOfDataset(dataset.id)
                                .invoke(count -> Refusal.requireForce(request.getForce(), dataset.datasetName, count))
                                .call(() -> runs.cancelAllOfDataset(dataset.id, "the dataset was deleted"))
                                .call(() -> store.delete(dataset))
                                .call(count -> audit.record(
                                        caller, "dataset.delete", dataset.datasetName, count + " checks"))))
                .replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<PreviewScheduleResponse> previewSchedule(PreviewScheduleRequest request) {
        Problems problems = new Problems();
        String text = Schedule.checkedText(request.getScheduleInterval(), problems);
        String zone = Schedule.checkedZone(request.getTimeZone(), problems);
        problems.throwIfAny();
        List<Timestamp> times = Stream.iterate(clock.instant(), Schedule.of(text, zone)::after)
                .skip(1)
                .limit(PREVIEWED_RUNS)
                .map(Times::timestamp)
                .toList();
        return Uni.createFrom()
                .item(PreviewScheduleResponse.newBuilder().addAllRunTimes(times).build());
    }

    private Uni<Change> update(DatasetRow dataset, Dataset given, FieldMask mask, Caller caller) {
        return configure(dataset, given, mask, caller, DatasetMessages.settings(dataset));
    }

    private Uni<Change> configure(DatasetRow dataset, Dataset update, FieldMask mask, Caller caller, Dataset base) {
        Problems problems = new Problems().at(BODY);
        return datasets.configure(dataset, Masks.merge(base, update, mask), caller, problems)
                .invoke(problems::throwIfAny);
    }

    private Uni<DatasetStore.Search> search(ListDatasetsRequest request) {
        Uni<Long> sourceId = request.getDataSourceName().isEmpty()
                ? Uni.createFrom().item(0L)
                : sources.require("data_source_name", request.getDataSourceName())
                        .map(source -> source.id);
        return sourceId.map(id -> new DatasetStore.Search(
                id, request.getSearch().strip(), request.hasIsActive() ? request.getIsActive() : null));
    }

    private Uni<Dataset> message(DatasetRow dataset) {
        return messages(List.of(dataset), true).map(found -> found.get(0));
    }

    private Uni<List<Dataset>> messages(List<DatasetRow> rows, boolean withColumns) {
        return store.tallies(rows.stream().map(row -> row.id).toList())
                .map(tallies -> rows.stream()
                        .map(row -> DatasetMessages.full(row, tallies.getOrDefault(row.id, List.of()), withColumns))
                        .toList());
    }
}
