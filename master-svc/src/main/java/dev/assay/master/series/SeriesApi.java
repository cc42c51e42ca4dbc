package dev.assay.master.series;

import dev.assay.master.access.Caller;
import dev.assay.v1.BacktestRuleRequest;
import dev.assay.v1.BacktestRuleResponse;
import dev.assay.v1.GetHolidaysRequest;
import dev.assay.v1.Holidays;
import dev.assay.v1.MarkExpectedRequest;
import dev.assay.v1.MarkExpectedResponse;
import dev.assay.v1.SeriesService;
import dev.assay.v1.SetHolidaysRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;

/** The RPCs on the past of change and anomaly checks. */
@GrpcService
public class SeriesApi implements SeriesService {
    private final Annotations annotations;
    private final Backtests backtests;

    SeriesApi(Annotations annotations, Backtests backtests) {
        this.annotations = annotations;
        this.backtests = backtests;
    }

    @Override
    public Uni<MarkExpectedResponse> markExpected(MarkExpectedRequest request) {
        return annotations
                .setExpected(request.getResultId(), !request.getUndo(), Caller.current())
                .map(id -> MarkExpectedResponse.newBuilder().setResultId(id).build());
    }

    @Override
    public Uni<Holidays> getHolidays(GetHolidaysRequest request) {
        return annotations.holidays(request.getDatasetName());
    }

    @Override
    public Uni<Holidays> setHolidays(SetHolidaysRequest request) {
        return annotations.setHolidays(request.getDatasetName(), request.getDatesList(), Caller.current());
    }

    @Override
    public Uni<BacktestRuleResponse> backtestRule(BacktestRuleRequest request) {
        return backtests.run(request, Caller.current());
    }
}
