package dev.assay.engine.history;

import dev.assay.engine.anomaly.Detector;
import dev.assay.engine.anomaly.Expectation;
import dev.assay.engine.anomaly.Point;
import dev.assay.engine.anomaly.Settings;
import dev.assay.engine.check.Threshold;
import dev.assay.v1.Result;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges anomaly checks. It keeps each segment's detector, which is quicker when the next past extends the last. */
final class Anomalies {
    private record Key(String segment, Settings settings) {}

    private final Map<Key, Detector> detectors = new HashMap<>();

    Result.Builder judge(
            Gauge gauge, Threshold.Anomaly anomaly, String segment, double value, Past past, Set<LocalDate> holidays) {
        Settings settings = new Settings(anomaly.sensitivity(), anomaly.direction(), past.zone(), holidays);
        List<Point> points =
                past.lastValues(anomaly.windowLength() == 0 ? Integer.MAX_VALUE : anomaly.windowLength()).stream()
                        .map(entry -> new Point(entry.date(), entry.value(), past.isExpected(entry.date())))
                        .toList();
        Expectation expectation = detectors
                .computeIfAbsent(new Key(segment, settings), key -> new Detector(settings))
                .judge(points, new Point(past.date(), value, past.isExpected(past.date())));
        Result.Builder result = gauge.result().setResultValue(value);
        return switch (expectation.status()) {
            case JUDGED -> judged(result, gauge, value, expectation);
            case LEARNING ->
                States.skipped(result, "There is too little history yet. Earlier values: " + points.size());
            case HOLIDAY -> States.holiday(result, past);
            case EXPECTED -> States.expected(result);
            case GAP -> States.skipped(result.clearResultValue(), Judge.NO_VALUE);
        };
    }

    private static Result.Builder judged(Result.Builder result, Gauge gauge, double value, Expectation expectation) {
        double lower = expectation.lower();
        double upper = expectation.upper();
        if (Double.isFinite(lower)) {
            result.setExpectedLower(lower).setCheckAttribute("expected at least " + gauge.spell(lower));
        }
        if (Double.isFinite(upper)) {
            String range = result.hasExpectedLower() ? "between " + gauge.spell(lower) + " and " : "at most ";
            result.setExpectedUpper(upper).setCheckAttribute("expected " + range + gauge.spell(upper));
        }
        if (!expectation.anomaly()) {
            return result.setState(Result.State.PASS);
        }
        double usual = expectation.expected();
        double share = Math.abs((value - usual) / usual) * 100;
        String distance = Double.isFinite(share) ? Gauge.rounded(Math.rint(share * 10) / 10) + "% " : "";
        return result.setState(States.worst(gauge.threshold()))
                .setReason("%s is %s%s the expected %s"
                        .formatted(
                                gauge.spell(value), distance, value < usual ? "below" : "above", gauge.spell(usual)));
    }
}
