package dev.assay.master.series;

import static java.util.Objects.requireNonNull;

import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.run.RunDates;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.metadata.series.SeriesStore;
import dev.assay.metadata.series.Verdicts;
import dev.assay.v1.History;
import dev.assay.v1.Measurement;
import dev.assay.v1.TaskDefinition;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds what any check of a dataset has measured of a rule's metric, for a rule that need not be saved. */
@ApplicationScoped
public class StoredPast {
    private static final int MAX_RESULTS = 50_000;
    private static final int MAX_TRIAL_BYTES = 1024 * 1024;

    private final CheckStore checks;
    private final SeriesStore series;
    private final MeasurementStore measurements;
    private final Verdicts verdicts;
    private final Pasts pasts;
    private final Clock clock;

    StoredPast(
            CheckStore checks,
            SeriesStore series,
            MeasurementStore measurements,
            Verdicts verdicts,
            Pasts pasts,
            Clock clock) {
        this.checks = checks;
        this.series = series;
        this.measurements = measurements;
        this.verdicts = verdicts;
        this.pasts = pasts;
        this.clock = clock;
    }

    /** The task with the history that it is tried by, if it reads one. Call it in a transaction. */
    public Uni<TaskDefinition> addTo(TaskDefinition task, DatasetRow dataset, String typedDate) {
        Instant date = new RunDates(PartitionRuns.intervals(dataset), clock.instant())
                .one("date", typedDate)
                .start();
        return Rule.withHistory(task.getCheckYml(), dataset)
                .map(rule -> find(rule, dataset, date, date)
                        .chain(found -> log(found, dataset))
                        .map(log -> task.toBuilder()
                                .setHistory(fitting(log, date, rule.window()))
                                .build()))
                .orElseGet(() -> Uni.createFrom().item(task));
    }

    /** What is needed to judge the dates from {@code from} until {@code end}. */
    Uni<Found> find(Rule rule, DatasetRow dataset, Instant from, Instant end) {
        return checks.ofDataset(dataset.id)
                .chain(rows -> pasts.compute(() -> rows.stream()
                        .filter(check -> measuresSame(check.checkYml, rule, dataset))
                        .map(check -> check.id)
                        .toList()))
                .chain(checkIds -> {
                    Found found = new Found(new TreeMap<>(), checkIds);
                    return Steps.forEach(
                                    checkIds,
                                    checkId -> measured(rule, checkId, from, end)
                                            .invoke(found::add)
                                            .chain(() -> ordinary(rule, checkId, dataset, end))
                                            .invoke(found::add))
                            .replaceWith(found);
                });
    }

    Uni<SeriesLog> log(Found found, DatasetRow dataset) {
        return pasts.annotate(found.dates().values(), dataset.id, found.checkIds());
    }

    private Uni<List<Measured>> measured(Rule rule, long checkId, Instant from, Instant end) {
        MeasurementStore.Key key = rule.keyFor(checkId);
        return series.states(List.of(checkId)).chain(states -> {
            int limit = Pasts.datesWithin(Pasts.MAX_BYTES, requireNonNull(states.get(checkId)));
            return measurements
                    .newest(key, from, end, limit)
                    .chain(within -> within.size() == limit
                            ? Uni.createFrom().item(within)
                            : pasts.before(key, from, rule.window(), limit - within.size())
                                    .map(earlier -> Stream.concat(earlier.stream(), within.stream())
                                            .toList()));
        });
    }

    // The value of an ordinary check's result is its measurement.
    private Uni<List<Measured>> ordinary(Rule rule, long checkId, DatasetRow dataset, Instant end) {
        return verdicts.revisions(checkId).chain(texts -> {
            List<Integer> revisions = texts.entrySet().stream()
                    .filter(revision ->
                            Rule.withHistory(revision.getValue(), dataset).isEmpty()
                                    && measuresSame(revision.getValue(), rule, dataset))
                    .map(Map.Entry::getKey)
                    .toList();
            return revisions.isEmpty()
                    ? Uni.createFrom().item(List.<Measured>of())
                    : verdicts.values(checkId, revisions, end, MAX_RESULTS).map(StoredPast::byDate);
        });
    }

    private static List<Measured> byDate(List<Verdicts.Past> newestFirst) {
        TreeMap<Instant, Measured> dates = new TreeMap<>();
        for (Verdicts.Past past : newestFirst) {
            Measurement.Builder measurement = Measurement.newBuilder();
            Optional.ofNullable(past.value()).ifPresent(measurement::setValue);
            dates.computeIfAbsent(past.date(), date -> new Measured(date, 0, new LinkedHashMap<>()))
                    .segments()
                    .put(past.segment(), measurement.build());
        }
        if (newestFirst.size() == MAX_RESULTS) {
            // The limit may have cut its segments short.
            dates.remove(dates.firstKey());
        }
        return List.copyOf(dates.values());
    }

    private static boolean measuresSame(String checkYml, Rule rule, DatasetRow dataset) {
        return Rule.of(checkYml, dataset)
                .filter(other -> other.metricKey().equals(rule.metricKey()))
                .isPresent();
    }

    private static History fitting(SeriesLog log, Instant date, Window window) {
        History history = log.before(date, window);
        while (history.getSerializedSize() > MAX_TRIAL_BYTES) {
            history = log.before(date, new Window(history.getTimesCount() / 2, Duration.ZERO));
        }
        return history;
    }

    /** Measurements by date, and the checks that made them. */
    record Found(TreeMap<Instant, Measured> dates, List<Long> checkIds) {
        void add(List<Measured> more) {
            more.forEach(measured -> dates.putIfAbsent(measured.date(), measured));
        }
    }
}
