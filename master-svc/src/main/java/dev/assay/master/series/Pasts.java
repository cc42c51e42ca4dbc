package dev.assay.master.series;

import dev.assay.metadata.series.CheckSeriesRow;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.metadata.series.SeriesStore;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;

/** Reads the past of a series within a bound, and judges away from the event loop. */
@ApplicationScoped
class Pasts {
    /** The stored bytes that one verdict reads at most. It takes hundreds of segments to reach it. */
    static final int MAX_BYTES = 16 * 1024 * 1024;

    static final int MAX_DATES = 10_000;

    private static final Instant BEGINNING = Instant.parse("1800-01-01T00:00:00Z");

    private final MeasurementStore measurements;
    private final SeriesStore series;
    private final Vertx vertx;

    Pasts(MeasurementStore measurements, SeriesStore series, Vertx vertx) {
        this.measurements = measurements;
        this.series = series;
        this.vertx = vertx;
    }

    static int datesWithin(int bytes, CheckSeriesRow state) {
        return Math.max(1, Math.min(MAX_DATES, bytes / Math.max(1, state.dateBytes)));
    }

    /** The measurements that a verdict on {@code date} reads, or the newest {@code limit} of them. */
    Uni<List<Measured>> before(MeasurementStore.Key key, Instant date, Window window, int limit) {
        int points = Math.min(Math.max(1, window.points()), limit);
        Instant start = date.minus(window.reach());
        return measurements
                .newest(key, BEGINNING, date, points)
                .chain(newest -> newest.size() == points && newest.get(0).date().isAfter(start)
                        ? measurements.newest(key, start, date, limit)
                        : Uni.createFrom().item(newest));
    }

    /** All that is needed to judge the dates from {@code from} to {@code to}. */
    Uni<SeriesLog> log(
            long datasetId, MeasurementStore.Key key, CheckSeriesRow state, Instant from, Instant to, Window window) {
        List<Measured> measured = new ArrayList<>();
        return before(key, from, window, datesWithin(MAX_BYTES, state))
                .invoke(measured::addAll)
                .chain(() -> measurements.between(key, from, to))
                .invoke(measured::addAll)
                .chain(() -> annotate(measured, datasetId, List.of(key.checkId())));
    }

    Uni<SeriesLog> annotate(Collection<Measured> measured, long datasetId, Collection<Long> checkIds) {
        return series.expectedPoints(checkIds)
                .chain(expected -> series.holidays(datasetId).map(days -> new SeriesLog(measured, expected, days)));
    }

    /** Computes on a worker thread, and goes on in the caller's context, where its transaction is. */
    <T> Uni<T> compute(Callable<T> work) {
        return Uni.createFrom()
                .completionStage(() -> vertx.executeBlocking(work, false).toCompletionStage());
    }
}
