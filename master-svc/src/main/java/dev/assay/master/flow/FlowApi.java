package dev.assay.master.flow;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Metric;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.DetailReader;
import dev.assay.metadata.history.DetailReader.Detailed;
import dev.assay.v1.Arrivals;
import dev.assay.v1.FlowService;
import dev.assay.v1.FunnelHistory;
import dev.assay.v1.GetFunnelHistoryRequest;
import dev.assay.v1.GetLateDataRequest;
import dev.assay.v1.LateData;
import dev.assay.v1.Problem;
import dev.assay.v1.ResultDetail;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The RPCs behind the heat map and the funnel. */
@GrpcService
public class FlowApi implements FlowService {
    private static final int MAX_DATES = 120;
    private static final int DEFAULT_FUNNELS = 30;
    private static final Variables ANY_RUN =
            Variables.forRun(Instant.EPOCH, Instant.EPOCH, Instant.EPOCH, ZoneOffset.UTC);

    private final Datasets datasets;
    private final CheckStore checks;
    private final DetailReader details;
    private final Transactions transactions;

    private record LateCheck(CheckRow row, Metric.Lateness metric, boolean filtered) {}

    FlowApi(Datasets datasets, CheckStore checks, DetailReader details, Transactions transactions) {
        this.datasets = datasets;
        this.checks = checks;
        this.details = details;
        this.transactions = transactions;
    }

    @Override
    public Uni<LateData> getLateData(GetLateDataRequest request) {
        return transactions.run(() -> datasets.require("dataset_name", request.getDatasetName())
                .chain(dataset -> checks.ofDataset(dataset.id).map(rows -> choose(dataset, rows, request.getCheckId())))
                .chain(chosen -> chosen.map(check ->
                                details.newest(check.row().id, MAX_DATES).map(results -> lateData(check, results)))
                        .orElseGet(() -> Uni.createFrom().item(LateData.getDefaultInstance()))));
    }

    @Override
    public Uni<FunnelHistory> getFunnelHistory(GetFunnelHistoryRequest request) {
        if (request.getDates() < 0 || request.getDates() > MAX_DATES) {
            throw Refusal.of("dates", Problem.Reason.INVALID, "must be from 0 to " + MAX_DATES);
        }
        int dates = request.getDates() == 0 ? DEFAULT_FUNNELS : request.getDates();
        return transactions.run(() -> checks.findById(request.getCheckId())
                .onItem()
                .ifNull()
                .failWith(() -> Refusal.notFound("check_id", "check", request.getCheckId()))
                .chain(check -> check.checkYml.contains("interceptor")
                        ? details.newest(check.id, dates).map(FlowApi::funnels)
                        : Uni.createFrom().item(FunnelHistory.getDefaultInstance())));
    }

    private static Optional<LateCheck> choose(DatasetRow dataset, List<CheckRow> rows, long checkId) {
        // A dataset can have thousands of checks, and most need no parsing to be ruled out.
        Optional<LateCheck> chosen = rows.stream()
                .filter(row -> (checkId == 0 || row.id == checkId) && row.checkYml.contains("late"))
                .flatMap(row -> lateCheck(dataset, row).stream())
                .min(Comparator.comparing(LateCheck::filtered).thenComparing(check -> check.row().id));
        if (chosen.isEmpty() && checkId != 0) {
            throw Refusal.of(
                    "check_id", Problem.Reason.INVALID, "is not one of this dataset's checks on a lateness metric");
        }
        return chosen;
    }

    private static Optional<LateCheck> lateCheck(DatasetRow dataset, CheckRow row) {
        try {
            Check check = StoredCheck.parse(row.checkYml, dataset.dbName, dataset.tableName, ANY_RUN);
            return check.assertion() instanceof Assertion.Measure measure
                            && measure.metric() instanceof Metric.Lateness lateness
                    ? Optional.of(new LateCheck(row, lateness, check.filter() != null))
                    : Optional.empty();
        } catch (InvalidInput e) {
            // Its own results say what is wrong with it.
            return Optional.empty();
        }
    }

    private static LateData lateData(LateCheck check, List<Detailed> results) {
        LateData.Builder data = LateData.newBuilder()
                .setCheckId(check.row().id)
                .setCheckName(check.row().checkName)
                .setEventTimeColumn(check.metric().eventTime().name())
                .setArrivalTimeColumn(check.metric().arrivalTime().name());
        List<Arrivals> runs = results.stream()
                .map(Detailed::detail)
                .filter(ResultDetail::hasArrivals)
                .map(ResultDetail::getArrivals)
                .toList();
        if (!runs.isEmpty()) {
            data.setArrivals(HeatMap.join(runs)).setSuggestedLookback(HeatMap.suggestedLookback(data.getArrivals()));
        }
        return data.build();
    }

    private static FunnelHistory funnels(List<Detailed> results) {
        Map<Instant, FunnelHistory.Funnel.Builder> byDate = new TreeMap<>(Comparator.reverseOrder());
        results.stream()
                .filter(result -> result.detail().hasFunnelStage())
                .sorted(Comparator.comparingInt(
                        result -> result.detail().getFunnelStage().getPosition()))
                .forEach(result -> byDate.computeIfAbsent(
                                result.executionDate(),
                                date -> FunnelHistory.Funnel.newBuilder().setExecutionDate(Times.timestamp(date)))
                        .addStages(FunnelHistory.Stage.newBuilder()
                                .setResultId(result.resultId())
                                .setState(result.state())
                                .setCounts(result.detail().getFunnelStage())));
        FunnelHistory.Builder history = FunnelHistory.newBuilder();
        byDate.values().forEach(history::addFunnels);
        return history.build();
    }
}
