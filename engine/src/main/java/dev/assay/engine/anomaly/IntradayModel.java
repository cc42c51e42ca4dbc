package dev.assay.engine.anomaly;

import java.util.List;
import java.util.Optional;

/**
 * Forecasts a series with several points a day. A value is out of range if it, or the average that it ends, goes
 * clearly further than the series has been: either in itself, or from what is usual at that time.
 */
final class IntradayModel {
    private static final int LEARNING_POINTS = 48;
    /** An anomaly that outlasts this many points is learnt. */
    private static final int PATIENCE = 24;
    /** A value within this many usual errors of the baseline is never an anomaly, whatever came before it. */
    private static final double QUIET_ERRORS = 4;

    private static final double MIN_ERROR_RATE = 0.002;
    private static final int SPAN = 16;

    private final Trace trace;
    private final double width;
    private final Baseline baseline;
    private final List<Watch> onValues =
            List.of(new Watch(new Watch.Kind(1, 1.05, 2, false)), new Watch(new Watch.Kind(SPAN, 1.03, 2, false)));
    private final List<Watch> onErrors =
            List.of(new Watch(new Watch.Kind(1, 1.3, 2.5, true)), new Watch(new Watch.Kind(SPAN, 1.1, 4, true)));
    private final List<DailyPeaks> dailyPeaks = List.of(new DailyPeaks(0), new DailyPeaks(0.5), new DailyPeaks(1));
    private int learnt;
    private int anomaliesInARow;
    private double usualSize;
    private double usualError;

    IntradayModel(Trace trace, double width) {
        this.trace = trace;
        this.width = width;
        this.baseline = new Baseline(trace);
    }

    /** Empty while it is learning. */
    Optional<Band> expect(long time) {
        while (learnt < trace.size()) {
            learn(trace.time(learnt), trace.value(learnt));
            learnt++;
        }
        return learnt < LEARNING_POINTS ? Optional.empty() : Optional.of(band(time, baseline.at(time), width));
    }

    private Band band(long time, double usual, double width) {
        Band plain = new Band(usual, edge(-1, usual, width), edge(1, usual, width));
        Band band = plain;
        double chance = QUIET_ERRORS * usualError * noiseScale(usual);
        for (double departure : baseline.monthEndDepartures(time)) {
            if (Math.abs(departure) > chance) {
                double reach = width * Math.max(2 * chance, Math.abs(departure) / 2);
                band = band.including(usual + departure - reach).including(usual + departure + reach);
            }
        }
        return band;
    }

    private double edge(int side, double usual, double width) {
        double scale = noiseScale(usual);
        double distance = Double.POSITIVE_INFINITY;
        for (DailyPeaks peaks : dailyPeaks) {
            distance = Math.min(distance, width * peaks.limit(usual));
        }
        for (Watch watch : onValues) {
            distance = Math.min(distance, side * (watch.limit(side, width) - usual));
        }
        for (Watch watch : onErrors) {
            distance = Math.min(distance, side * watch.limit(side, width) * scale);
        }
        return usual + side * Math.max(distance, width * QUIET_ERRORS * usualError * scale);
    }

    // Noise grows with the value: as its root in counts, and faster or not at all elsewhere. The root is the middle
    // way.
    private double noiseScale(double usual) {
        return usualSize == 0 ? 1 : Math.sqrt((Math.abs(usual) / usualSize + 0.3) / 1.3);
    }

    // What is learnt does not depend on the sensitivity, so a higher one never misses what a lower one finds.
    private void learn(long time, double value) {
        double usual = baseline.at(time);
        boolean isAnomaly = learnt >= LEARNING_POINTS && !band(time, usual, 1).holds(value);
        anomaliesInARow = isAnomaly ? anomaliesInARow + 1 : 0;
        boolean isLasting = anomaliesInARow > PATIENCE;
        double error = (value - usual) / noiseScale(usual);
        onValues.forEach(watch -> watch.learn(value, isAnomaly && !isLasting, isLasting));
        onErrors.forEach(watch -> watch.learn(error, isAnomaly && !isLasting, isLasting));
        dailyPeaks.forEach(peaks -> peaks.learn(time, usual, value));
        if (!isAnomaly || isLasting) {
            usualError += Math.max(1.0 / (learnt + 1), MIN_ERROR_RATE) * (Math.abs(error) - usualError);
        }
        double weekRate = Math.max(1.0 / (learnt + 1), Math.min(0.1, (double) trace.step() / Trace.WEEK));
        usualSize += weekRate * (Math.abs(value) - usualSize);
        baseline.learn(weekRate);
    }
}
