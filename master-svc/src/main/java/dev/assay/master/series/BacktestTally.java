package dev.assay.master.series;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.BacktestPoint;
import dev.assay.v1.BacktestRuleResponse;
import dev.assay.v1.BacktestRuleResponse.Basis;
import dev.assay.v1.Result;
import dev.assay.v1.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sums up a backtest's results, which come oldest first. */
final class BacktestTally {
    private static final int MAX_POINTS = 5000;

    private final int daysAsked;
    private final Instant now;
    private final Map<String, List<BacktestPoint>> bySegment = new LinkedHashMap<>();
    private final BacktestRuleResponse.Builder response = BacktestRuleResponse.newBuilder();
    private @Nullable Instant first;

    BacktestTally(int daysAsked, Instant now) {
        this.daysAsked = daysAsked;
        this.now = now;
    }

    void add(Instant date, List<Result> results) {
        first = Objects.requireNonNullElse(first, date);
        for (Result result : results) {
            bySegment
                    .computeIfAbsent(result.getSegment(), segment -> new ArrayList<>())
                    .add(point(date, result));
            if (result.getUnit() != Unit.UNIT_UNSPECIFIED) {
                response.setUnit(result.getUnit());
            }
        }
        boolean fired = results.stream().anyMatch(result -> fires(result.getState()));
        if (fired) {
            response.setFiredCount(response.getFiredCount() + 1);
        }
        if (fired || results.stream().anyMatch(result -> result.getState() == Result.State.PASS)) {
            response.setJudgedCount(response.getJudgedCount() + 1);
        }
    }

    BacktestRuleResponse response(Basis basis) {
        if (first == null) {
            return response.setBasis(Basis.NO_HISTORY)
                    .setNote("There is no history: "
                            + (basis == Basis.MEASURED
                                    ? "the newest partitions are empty"
                                    : "no check of this dataset has measured this metric in "
                                            + count(daysAsked, "day")))
                    .build();
        }
        int days = (int)
                Math.max(1, Math.min(daysAsked, Duration.between(first, now).toDays()));
        return response.setBasis(basis)
                .setDays(days)
                .addAllPoints(points())
                .setNote(
                        response.getJudgedCount() == 0
                                ? "The history of " + count(days, "day") + " is too short for this rule to judge"
                                : "This would have fired " + count(response.getFiredCount(), "time") + " in "
                                        + count(days, "day"))
                .build();
    }

    private List<BacktestPoint> points() {
        List<List<BacktestPoint>> segments = new ArrayList<>(bySegment.values());
        segments.sort(Comparator.comparingLong(segment ->
                -segment.stream().filter(point -> fires(point.getState())).count()));
        List<BacktestPoint> points = new ArrayList<>();
        for (List<BacktestPoint> segment : segments) {
            if (!points.isEmpty() && points.size() + segment.size() > MAX_POINTS) {
                break;
            }
            points.addAll(segment.subList(Math.max(0, segment.size() - MAX_POINTS), segment.size()));
        }
        points.sort(Comparator.comparingLong(point -> point.getExecutionDate().getSeconds()));
        return points;
    }

    private static BacktestPoint point(Instant date, Result result) {
        BacktestPoint.Builder point = BacktestPoint.newBuilder()
                .setExecutionDate(Times.timestamp(date))
                .setSegment(ResultRow.storedSegment(result.getSegment()))
                .setState(result.getState());
        if (result.hasResultValue()) {
            point.setResultValue(result.getResultValue());
        }
        if (result.getMeasurement().hasValue()) {
            point.setMeasuredValue(result.getMeasurement().getValue());
        }
        if (result.hasExpectedLower()) {
            point.setExpectedLower(result.getExpectedLower());
        }
        if (result.hasExpectedUpper()) {
            point.setExpectedUpper(result.getExpectedUpper());
        }
        return point.build();
    }

    private static boolean fires(Result.State state) {
        return state == Result.State.WARN || state == Result.State.FAIL;
    }

    private static String count(int number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
