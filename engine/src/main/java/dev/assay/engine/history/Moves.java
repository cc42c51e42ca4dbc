package dev.assay.engine.history;

import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Orders the results of a check's groups, so that an alert can name the few that matter most. */
public final class Moves {
    private Moves() {}

    /** Faults without a value, such as vanished segments; other faults by how far they are out; the rest as they were. */
    public static List<Result> largestFirst(List<Result> results) {
        return results.stream()
                .sorted(Comparator.comparingDouble(Moves::share)
                        .thenComparingDouble(Moves::distance)
                        .reversed())
                .toList();
    }

    // Groups differ in size, so each is measured against its own expected value.
    private static double share(Result result) {
        double distance = distance(result);
        return distance > 0 && Double.isFinite(distance)
                ? Math.min(distance / Math.abs(expected(result)), Double.MAX_VALUE)
                : distance;
    }

    private static double distance(Result result) {
        if (result.getState() != Result.State.FAIL && result.getState() != Result.State.WARN) {
            return -1;
        }
        boolean hasValue = result.hasResultValue() || result.getMeasurement().hasValue();
        return hasValue ? Math.abs(value(result) - expected(result)) : Double.POSITIVE_INFINITY;
    }

    private static double value(Result result) {
        return result.getMeasurement().hasValue() ? result.getMeasurement().getValue() : result.getResultValue();
    }

    /** The earlier value, or else the nearest bound. */
    private static double expected(Result result) {
        ResultDetail detail = result.getDetail();
        if (detail.hasComparedValue()) {
            return detail.getComparedValue();
        }
        List<Double> bounds = new ArrayList<>(
                detail.getWarnBoundsCount() > 0 ? detail.getWarnBoundsList() : detail.getFailBoundsList());
        if (result.hasExpectedLower()) {
            bounds.add(result.getExpectedLower());
        }
        if (result.hasExpectedUpper()) {
            bounds.add(result.getExpectedUpper());
        }
        double value = value(result);
        return bounds.stream()
                .min(Comparator.comparingDouble(bound -> Math.abs(bound - value)))
                .orElse(value);
    }
}
