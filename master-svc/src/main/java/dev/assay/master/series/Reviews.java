package dev.assay.master.series;

import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.series.Amendments;
import dev.assay.metadata.series.CheckSeriesRow;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.metadata.series.Verdicts;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges stored results again when their history has changed. The caller holds the lock on the dataset. */
@ApplicationScoped
class Reviews {
    private final MeasurementStore measurements;
    private final Verdicts verdicts;
    private final Amendments amendments;
    private final Pasts pasts;
    private final Clock clock;

    Reviews(MeasurementStore measurements, Verdicts verdicts, Amendments amendments, Pasts pasts, Clock clock) {
        this.measurements = measurements;
        this.verdicts = verdicts;
        this.amendments = amendments;
        this.pasts = pasts;
        this.clock = clock;
    }

    /** Catches up with what backfills have measured, and tells nobody. */
    Uni<Void> settle(DatasetRow dataset, CheckSeriesRow state) {
        Instant from = state.staleFrom;
        Instant to = state.staleTo;
        state.clearStale();
        return from == null || to == null ? Steps.done() : review(dataset, state, from, to, null);
    }

    /**
     * Reviews the dates from {@code from} to {@code to}, and those that read them. Each is judged by the check as it
     * was when that date ran.
     *
     * @param causedAt when the change was asked for, or null if nobody is to be told. An older date alerts only if it
     *     was queued since then, as it would have if the runs had ended in order
     */
    Uni<Void> review(DatasetRow dataset, CheckSeriesRow state, Instant from, Instant to, @Nullable Instant causedAt) {
        return verdicts.revisions(state.checkId).chain(texts -> {
            Map<String, Map<Integer, Rule>> byMetric = new TreeMap<>();
            texts.forEach((revision, text) -> Rule.withHistory(text, dataset)
                    .filter(rule -> !rule.watchesSchema())
                    .ifPresent(rule -> byMetric.computeIfAbsent(rule.metricKey(), key -> new HashMap<>())
                            .put(revision, rule)));
            return Steps.forEach(byMetric.entrySet(), metric -> {
                MeasurementStore.Key key = new MeasurementStore.Key(state.checkId, metric.getKey());
                Window window =
                        metric.getValue().values().stream().map(Rule::window).reduce(Window.NONE, Window::union);
                return lastReader(key, to, window, state)
                        .chain(last -> verdicts.origins(key, from, last)
                                .chain(origins -> origins.isEmpty()
                                        ? Steps.done()
                                        : pasts.log(dataset.id, key, state, from, last, window)
                                                .chain(log -> new Review(key, log, metric.getValue(), origins, causedAt)
                                                        .from(from))));
            });
        });
    }

    private Uni<Instant> lastReader(MeasurementStore.Key key, Instant date, Window window, CheckSeriesRow state) {
        return measurements
                .datesAfter(key, date, Pasts.datesWithin(Pasts.MAX_BYTES, state))
                .map(later -> IntStream.range(0, later.size())
                        .takeWhile(index -> window.holds(index + 1, Duration.between(date, later.get(index))))
                        .mapToObj(later::get)
                        .reduce(date, (earlier, next) -> next));
    }

    /** One pass over the dates of one metric. */
    private final class Review {
        private final MeasurementStore.Key key;
        private final SeriesLog log;
        private final Map<Integer, Function<Measured, List<Result>>> judges = new HashMap<>();
        private final Map<Long, Verdicts.Origin> origins;
        private final @Nullable Instant causedAt;

        Review(
                MeasurementStore.Key key,
                SeriesLog log,
                Map<Integer, Rule> rules,
                Map<Long, Verdicts.Origin> origins,
                @Nullable Instant causedAt) {
            this.key = key;
            this.log = log;
            rules.forEach((revision, rule) -> judges.put(revision, rule.judge(log)));
            this.origins = origins;
            this.causedAt = causedAt;
        }

        Uni<Void> from(Instant first) {
            return Steps.forEach(log.from(first), this::one);
        }

        private Uni<Void> one(Measured measured) {
            Verdicts.Origin origin = origins.get(measured.taskId());
            Function<Measured, List<Result>> judge = origin == null ? null : judges.get(origin.revision());
            if (origin == null || judge == null) {
                return Steps.done();
            }
            return verdicts.current(key.checkId(), measured.date()).chain(current -> {
                // The date has since failed to run, or measured another metric, or its results are on their way.
                if (current.isEmpty() || current.get(0).taskId != measured.taskId()) {
                    return Steps.done();
                }
                return pasts.compute(() -> judge.apply(measured))
                        .chain(judged -> amendments.amend(current, judged, audience(origin), clock.instant()));
            });
        }

        private Amendments.Audience audience(Verdicts.Origin origin) {
            if (causedAt == null || origin.trigger() == Run.Trigger.BACKFILL) {
                return Amendments.Audience.NOBODY;
            }
            return origin.queuedAt().isBefore(causedAt) ? Amendments.Audience.IF_NEWEST : Amendments.Audience.ANYONE;
        }
    }
}
