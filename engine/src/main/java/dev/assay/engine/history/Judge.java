package dev.assay.engine.history;

import dev.assay.engine.anomaly.Detector;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Threshold;
import dev.assay.v1.History;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import dev.assay.v1.Series;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives one check's verdicts for any date, from that date's measurements and those before it. The same inputs always give
 * the same results. Keep one for a row of dates, which is quicker, and use it from one thread.
 */
public final class Judge {
    static final String NO_VALUE = "There is no value to judge: no row has one";

    private final Check check;
    private final ZoneId zone;
    private final List<Gauge> gauges;
    private final Anomalies anomalies = new Anomalies();

    /** The zone is the dataset's, in which days, weeks and months begin. */
    public Judge(Check check, ZoneId zone) {
        this.check = check;
        this.zone = zone;
        this.gauges = Gauge.of(check);
    }

    /** How much history a check reads. Empty if it reads none. */
    public static Optional<HistoryNeed> need(Check check) {
        int points = check.assertion() instanceof Assertion.GroupBy ? Absences.DATES_TO_MISS_A_SEGMENT : 1;
        Duration reach = Duration.ZERO;
        for (Gauge gauge : Gauge.of(check)) {
            if (gauge.threshold() instanceof Threshold.Change change) {
                points = Math.max(points, change.last());
                reach = Collections.max(List.of(reach, Changes.reach(change)));
            } else if (gauge.threshold() instanceof Threshold.Anomaly anomaly) {
                int window = anomaly.windowLength() == 0 ? Detector.MAX_HISTORY : anomaly.windowLength();
                points = Math.max(points, window);
                reach = anomaly.windowLength() == 0 ? Collections.max(List.of(reach, Detector.REACH)) : reach;
            }
        }
        return check.needsHistory() ? Optional.of(new HistoryNeed(points, reach)) : Optional.empty();
    }

    /**
     * Text that is equal for two checks on a table exactly when they measure the same, whatever their thresholds. Parse
     * both with the same variables. Empty for a check that cannot be judged from a stored measurement.
     */
    public static Optional<String> metricKey(Check check) {
        boolean judged = check.needsHistory() || !Gauge.of(check).isEmpty();
        return judged ? MetricKeys.of(check) : Optional.empty();
    }

    /**
     * At least one result. Several are in the order of {@link Moves}.
     *
     * @param now what was measured for {@code date}, by segment. A fixed threshold judges it without the history
     * @param history entries that are not before {@code date} are passed over
     */
    public List<Result> judge(Instant date, Map<String, Measurement> now, History history) {
        Map<String, Series> series = new TreeMap<>();
        history.getSeriesList().forEach(one -> series.put(one.getSegment(), one));
        Function<String, Past> past =
                segment -> Past.of(series.getOrDefault(segment, Series.getDefaultInstance()), date, zone);
        Optional<Members> members = Members.of(check);
        Measurement whole = now.get("");
        if (members.isPresent() && whole != null) {
            return List.of(members.get().judge(whole, past.apply("")).build());
        }
        IdentityHashMap<Gauge, Set<LocalDate>> known = new IdentityHashMap<>();
        Function<Gauge, Set<LocalDate>> holidays = gauge -> known.computeIfAbsent(gauge, one -> holidays(one, history));
        List<Result> results = new ArrayList<>();
        new TreeMap<>(now)
                .forEach((segment, measured) -> Gauge.find(gauges, segment)
                        .map(gauge -> judge(gauge, segment, measured, past.apply(segment), holidays.apply(gauge)))
                        .ifPresent(result -> results.add(result.setSegment(segment)
                                .setMeasurement(measured)
                                .build())));
        for (String segment : series.keySet()) {
            if (!segment.isEmpty() && !now.containsKey(segment)) {
                Gauge.find(gauges, segment)
                        .filter(gauge -> gauge.threshold().needsHistory())
                        .flatMap(gauge -> new Absences(gauge, past.apply(segment), holidays.apply(gauge))
                                .vanished(history.getTimesList()))
                        .ifPresent(
                                result -> results.add(result.setSegment(segment).build()));
            }
        }
        if (results.isEmpty()) {
            String reason = check.assertion() instanceof Assertion.GroupBy ? "The query returned no groups" : NO_VALUE;
            return List.of(States.skipped(Result.newBuilder(), reason).build());
        }
        return Moves.largestFirst(results);
    }

    private Result.Builder judge(
            Gauge gauge, String segment, Measurement measured, Past past, Set<LocalDate> holidays) {
        if (!measured.getFault().isEmpty()) {
            return new Absences(gauge, past, holidays).fault(measured);
        }
        if (!measured.hasValue()) {
            return new Absences(gauge, past, holidays).withoutValue();
        }
        double value = measured.getValue();
        if (gauge.threshold() instanceof Threshold.Change change) {
            return Changes.judge(gauge, change, value, past);
        }
        if (gauge.threshold() instanceof Threshold.Anomaly anomaly) {
            return anomalies.judge(gauge, anomaly, segment, value, past, holidays);
        }
        return gauge.result()
                .setState(States.of(gauge.threshold().judge(value)))
                .setResultValue(value);
    }

    // Only an anomaly check has holidays: the dataset's and its own.
    private static Set<LocalDate> holidays(Gauge gauge, History history) {
        return gauge.threshold() instanceof Threshold.Anomaly anomaly
                ? Stream.concat(history.getHolidaysList().stream().map(LocalDate::parse), anomaly.holidays().stream())
                        .collect(Collectors.toUnmodifiableSet())
                : Set.of();
    }
}
