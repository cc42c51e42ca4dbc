package dev.assay.engine.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Forecasts a series with a step of a day or more. It fits several accounts of the series afresh for each point, since
 * later days show which earlier ones were outliers, and averages them by how well each foresaw the past.
 */
final class DailyModel {
    private static final int LEARNING_POINTS = 14;
    private static final List<Double> DRIFTS = List.of(1e-4, 0.02, 0.6);
    /** What each step to a more restless level costs, in log likelihood, since it also explains noise. */
    private static final double DRIFT_COST = 2;

    private static final int FAMILIAR_POINTS = 28;
    private static final double FAMILIAR_MOVE = 0.12;
    private static final double ROUNDING = 1e-12;

    private DailyModel() {}

    /** Empty while it is learning. */
    static Optional<Band> expect(Trace trace, long time, double width) {
        if (trace.size() < LEARNING_POINTS) {
            return Optional.empty();
        }
        Days days = new Days(trace, time);
        Limits limits = new Limits(width, days.isNonNegative, days.resolution);
        double slope = days.openingSlope();
        double[] week = days.openingWeek(slope);
        // Ratios mean nothing for small counts, or where values come near zero or cross it.
        boolean hasRatios = days.isNonNegative
                && days.resolution < 0.1
                && Arrays.stream(week).filter(Double::isFinite).average().orElse(0) > 0.01;
        List<Boolean> choices = hasRatios ? List.of(false, true) : List.of(false);
        List<Vote> votes = new ArrayList<>();
        for (boolean isRelative : choices) {
            Days.Rough rough = days.rough(isRelative);
            for (boolean isMultiplicative : choices) {
                for (int rank = 0; rank < DRIFTS.size(); rank++) {
                    Filter.Account account = new Filter.Account(isMultiplicative, isRelative, DRIFTS.get(rank));
                    Filter filter = new Filter(days, account, rough, new Kalman(isMultiplicative, week, slope));
                    votes.add(new Vote(filter.expect(limits), filter.likelihood() - rank * DRIFT_COST));
                }
            }
        }
        return average(votes, days.unit).map(band -> includingFamiliar(band, days));
    }

    /** The filters misread a cycle that is not a week's, so a small move that has lately come twice is no surprise. */
    private static Band includingFamiliar(Band band, Days days) {
        double[] near = Arrays.stream(days.values, Math.max(0, days.count - FAMILIAR_POINTS), days.count)
                .map(value -> value * days.unit)
                .filter(value -> Math.abs(value - band.expected()) <= FAMILIAR_MOVE * Math.abs(band.expected()))
                .sorted()
                .toArray();
        double rounding = ROUNDING * Math.abs(band.expected());
        // In the first weeks a long cycle has had no time to come twice.
        int passed = days.count < FAMILIAR_POINTS ? 0 : 1;
        return near.length < 3
                ? band
                : band.including(near[passed] - rounding).including(near[near.length - 1 - passed] + rounding);
    }

    private static Optional<Band> average(List<Vote> votes, double unit) {
        List<Vote> sound = votes.stream().filter(Vote::isFinite).toList();
        double best = sound.stream().mapToDouble(Vote::likelihood).max().orElse(0);
        double total = 0;
        double expected = 0;
        double lower = 0;
        double upper = 0;
        for (Vote vote : sound) {
            double weight = Math.exp(vote.likelihood() - best);
            total += weight;
            expected += weight * vote.band().expected();
            lower += weight * vote.band().lower();
            upper += weight * vote.band().upper();
        }
        double scale = unit / total;
        return sound.isEmpty()
                ? Optional.empty()
                : Optional.of(new Band(expected * scale, lower * scale, upper * scale));
    }

    private record Vote(Band band, double likelihood) {
        boolean isFinite() {
            return Double.isFinite(likelihood + band.lower() + band.upper());
        }
    }
}
