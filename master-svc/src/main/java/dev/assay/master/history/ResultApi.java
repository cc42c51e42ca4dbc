package dev.assay.master.history;

import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.master.watch.Watches;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.ResultReader;
import dev.assay.metadata.history.ResultReader.DateKey;
import dev.assay.metadata.history.ResultReader.Selection;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.ListResultsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.ResultService;
import dev.assay.v1.WatchResultsRequest;
import dev.assay.v1.WatchResultsResponse;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The RPCs that read results. */
@GrpcService
public class ResultApi implements ResultService {
    private static final int MAX_RUN_IDS = 1000;
    private static final String BY_CREATION = "create_time desc";
    private static final String BY_DATE = "execution_date desc";

    private final ResultReader results;
    private final DatasetStore datasets;
    private final Listings listings;
    private final Transactions transactions;
    private final Watches watches;

    ResultApi(
            ResultReader results,
            DatasetStore datasets,
            Listings listings,
            Transactions transactions,
            Watches watches) {
        this.watches = watches;
        this.results = results;
        this.datasets = datasets;
        this.listings = listings;
        this.transactions = transactions;
    }

    @Override
    public Uni<Result> getResult(GetResultRequest request) {
        return transactions.run(() -> results.find(request.getId())
                .map(found -> found.orElseThrow(() -> Refusal.notFound("id", "result", request.getId())))
                .chain(result -> maskedDetail(result.row())
                        .map(detail -> ResultMessages.of(result).toBuilder()
                                .setDetail(detail)
                                .build())));
    }

    @Override
    public Uni<ListResultsResponse> listResults(ListResultsRequest request) {
        String order = request.getOrderBy().strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
        Problems problems = new Problems();
        problems.maxCount("run_ids", request.getRunIdsList(), MAX_RUN_IDS);
        if (!List.of("", BY_CREATION, BY_DATE).contains(order)) {
            problems.add("order_by", Problem.Reason.INVALID, "must be '" + BY_CREATION + "' or '" + BY_DATE + "'");
        } else if (order.equals(BY_DATE)
                && request.getCheckId() == 0
                && request.getDatasetName().isEmpty()) {
            problems.add("order_by", Problem.Reason.INVALID, "'" + BY_DATE + "' needs a check_id or a dataset_name");
        }
        if (request.hasSegment() && request.getCheckId() == 0) {
            problems.add("segment", Problem.Reason.INVALID, "needs a check_id");
        }
        problems.throwIfAny();
        return (order.equals(BY_DATE) ? byExecutionDate(request) : byCreation(request))
                .map(slice -> ListResultsResponse.newBuilder()
                        .addAllResults(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Multi<WatchResultsResponse> watchResults(WatchResultsRequest request) {
        return watches.open(request);
    }

    private Uni<ResultDetail> maskedDetail(ResultRow result) {
        return datasets.findById(result.datasetId)
                .onItem()
                .ifNull()
                .failWith(() -> Refusal.notFound("id", "result", result.id))
                .chain(dataset ->
                        results.detail(result).map(detail -> SampleMask.apply(detail, dataset.maskedColumns)));
    }

    private Uni<Slice<Result>> byCreation(ListResultsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId ->
                                results.byCreation(selection(request, datasetId), page.beforeId(), page.size() + 1))
                .map(found ->
                        Slice.byId(page, found.stream().map(ResultMessages::of).toList(), Result::getId));
    }

    private Uni<Slice<Result>> byExecutionDate(ListResultsRequest request) {
        int size = Page.of(request.getPageSize(), "").size();
        Optional<DateKey> before =
                KeyToken.read(request.getPageToken(), (date, id) -> new DateKey(Instant.parse(date), id));
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId -> results.byExecutionDate(selection(request, datasetId), before, size + 1))
                .map(found -> Slice.of(
                        size,
                        found,
                        ResultMessages::of,
                        last -> KeyToken.write(last.row().executionDate.toString(), last.row().id)));
    }

    private static Selection selection(ListResultsRequest request, long datasetId) {
        return new Selection(
                datasetId,
                request.getCheckId(),
                request.getRunIdsList(),
                Listings.states(request.getStatesList()),
                request.getIncludeHistory(),
                request.hasSegment() ? Optional.of(request.getSegment()) : Optional.empty(),
                executionDate(request));
    }

    private static Optional<Instant> executionDate(ListResultsRequest request) {
        if (request.getExecutionDate().isEmpty()) {
            return Optional.empty();
        }
        if (request.getCheckId() == 0 && request.getDatasetName().isEmpty()) {
            throw Refusal.of("execution_date", Problem.Reason.INVALID, "needs a check_id or a dataset_name");
        }
        try {
            return Optional.of(Instant.parse(request.getExecutionDate()));
        } catch (DateTimeParseException e) {
            throw Refusal.of("execution_date", Problem.Reason.INVALID_DATE, "is not like 2026-03-01T00:00:00Z");
        }
    }
}
