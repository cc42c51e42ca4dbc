package dev.assay.engine.history;

import dev.assay.engine.anomaly.Detector;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Metric;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives one check's verdicts for any date, from that date's measurements and those before it. The same inputs always give
 * the same results. Keep one for a row of dates, which is quicker, and use it from one thread.
 */
public final class Judge {
    static final String NO_VALUE = "There is no value to judge: no row has one";

    // Long enough to be noticed, and short enough that a region that has closed does not fail for ever.
    private static final int DATES_TO_MISS_A_SEGMENT = 7;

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
        int points = check.assertion() instanceof Assertion.GroupBy ? DATES_TO_MISS_A_SEGMENT : 1;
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
        Set<LocalDate> holidays =
                history.getHolidaysList().stream().map(LocalDate::parse).collect(Collectors.toSet());
        List<Result> results = new ArrayList<>();
        new TreeMap<>(now)
                .forEach((segment, measured) -> Gauge.find(gauges, segment)
                        .map(gauge -> judge(gauge, segment, measured, past.apply(segment), holidays))
                        .ifPresent(result -> results.add(result.setSegment(segment)
                                .setMeasurement(measured)
                                .build())));
        long since = missedSince(date, history);
        for (String segment : series.keySet()) {
            if (!segment.isEmpty() && !now.containsKey(segment)) {
                Gauge.find(gauges, segment)
                        .filter(gauge -> gauge.threshold().needsHistory())
                        .flatMap(gauge -> vanished(gauge, past.apply(segment), since))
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

    static Result.Builder expected(Result.Builder result) {
        return result.setState(Result.State.PASS).setIsExpected(true).setReason("A user marked this point as expected");
    }

    private Result.Builder judge(
            Gauge gauge, String segment, Measurement measured, Past past, Set<LocalDate> holidays) {
        if (!measured.getFault().isEmpty()) {
            return gauge.result()
                    .setState(measured.getIsWarning() ? Result.State.WARN : Result.State.FAIL)
                    .setReason(measured.getFault());
        }
        if (!measured.hasValue()) {
            return withoutValue(gauge, past);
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

    // In a user's SQL, NULL is most often the sum of no rows: a drop to zero in all but name.
    private static Result.Builder withoutValue(Gauge gauge, Past past) {
        boolean usersOwn = gauge.metric() == null || gauge.metric() instanceof Metric.Expression;
        List<Past.Entry> before = past.lastValues(1);
        if (!usersOwn || !gauge.threshold().needsHistory() || before.isEmpty()) {
            return States.skipped(gauge.result(), NO_VALUE);
        }
        return past.isExpected(past.date())
                ? expected(gauge.result())
                : gauge.result()
                        .setState(States.worst(gauge.threshold()))
                        .setReason("The value is NULL" + lastSeen(gauge, before.get(0), past));
    }

    private static Optional<Result.Builder> vanished(Gauge gauge, Past past, long since) {
        Past.Entry last = past.newest().orElse(null);
        if (last == null || last.date().getEpochSecond() < since) {
            return Optional.empty();
        }
        boolean explained = past.expected().stream()
                .anyMatch(time -> time > last.date().getEpochSecond()
                        && time < past.date().getEpochSecond());
        if (explained) {
            return Optional.empty();
        }
        return Optional.of(
                past.isExpected(past.date())
                        ? expected(gauge.result())
                        : gauge.result()
                                .setState(Result.State.FAIL)
                                .setReason("This segment has vanished" + lastSeen(gauge, last, past)));
    }

    private static String lastSeen(Gauge gauge, Past.Entry entry, Past past) {
        String value = entry.measurement().hasValue() ? gauge.spell(entry.value()) : "NULL";
        return ". It was " + value + " on " + past.spell(entry.date());
    }

    private static long missedSince(Instant date, History history) {
        List<Long> earlier = history.getTimesList().stream()
                .filter(time -> time < date.getEpochSecond())
                .toList();
        return earlier.size() < DATES_TO_MISS_A_SEGMENT
                ? Long.MIN_VALUE
                : earlier.get(earlier.size() - DATES_TO_MISS_A_SEGMENT);
    }
}
