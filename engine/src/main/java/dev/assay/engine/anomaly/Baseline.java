package dev.assay.engine.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The usual value at a time of day. It keeps several forecasts, each a median of the same time on earlier days, and
 * gives the one that has erred least in the last week.
 */
final class Baseline {
    private static final long SMALLEST_TOLERANCE = 900;
    private static final int VOTES_TO_OUTWEIGH_AN_OUTLIER = 3;
    private static final int MONTH_END_REACH = 65;

    /** Which earlier days stand for today. Each falls back on the one before it. */
    private enum Season {
        EVERY_DAY(1, 7, 7),
        WEEKDAY_OR_WEEKEND(1, 21, 5),
        SAME_WEEKDAY(7, 35, 5);

        private final int stride;
        private final int reach;
        private final int days;

        Season(int stride, int reach, int days) {
            this.stride = stride;
            this.reach = reach;
            this.days = days;
        }
    }

    /** How an earlier day's value is brought to today's level, which follows a trend or a shift. */
    private enum Carry {
        AS_IT_WAS,
        SHIFTED,
        SCALED
    }

    private static final int FORECASTS = 1 + Carry.values().length * Season.values().length;

    private final Trace trace;
    private final RecentLevel level;
    // For each point learnt: the level before it, and what it was forecast to be.
    private double[] levels = new double[64];
    private double[] forecasts = new double[64];
    private final double[] errors = new double[FORECASTS];
    private int learnt;

    Baseline(Trace trace) {
        this.trace = trace;
        this.level = new RecentLevel(trace);
    }

    double at(long time) {
        return best(candidates(time));
    }

    /** Takes in the trace's next point, and gives the newest error the weight {@code rate}. */
    void learn(double rate) {
        double[] candidates = candidates(trace.time(learnt));
        if (learnt == levels.length) {
            levels = Arrays.copyOf(levels, learnt * 2);
            forecasts = Arrays.copyOf(forecasts, learnt * 2);
        }
        levels[learnt] = level.median();
        forecasts[learnt] = best(candidates);
        for (int index = 0; index < FORECASTS; index++) {
            errors[index] += rate * (Math.abs(trace.value(learnt) - candidates[index]) - errors[index]);
        }
        level.advance();
        learnt++;
    }

    /** How far this time of day stood from its forecast on the latest days that held the same place in a month. */
    List<Double> monthEndDepartures(long time) {
        long day = Math.floorDiv(time, Trace.DAY);
        int places = MonthEnds.placesOf(day);
        List<Double> departures = new ArrayList<>();
        for (int back = 4 * Days.WEEKDAYS - 3; places != 0 && back <= MONTH_END_REACH; back++) {
            int index = (MonthEnds.placesOf(day - back) & places) == 0 ? -1 : find(time - back * Trace.DAY);
            if (index >= 0) {
                departures.add(trace.value(index) - forecasts[index]);
            }
        }
        return departures;
    }

    private double[] candidates(long time) {
        double now = level.median();
        double[] candidates = new double[FORECASTS];
        Arrays.fill(candidates, now);
        int next = 1;
        for (Season season : Season.values()) {
            int[] earlier = earlier(season, time);
            for (Carry carry : Carry.values()) {
                double[] votes = new double[earlier.length + 1];
                Arrays.setAll(votes, vote -> vote == earlier.length ? 0 : carried(carry, earlier[vote], now));
                votes[earlier.length] = candidates[Math.max(0, next - Carry.values().length)];
                boolean needsFallback = earlier.length < VOTES_TO_OUTWEIGH_AN_OUTLIER;
                candidates[next++] = Statistics.median(votes, needsFallback ? votes.length : earlier.length);
            }
        }
        return candidates;
    }

    private int[] earlier(Season season, long time) {
        int[] indexes = new int[season.days];
        int found = 0;
        for (int back = season.stride; back <= season.reach && found < season.days; back += season.stride) {
            long then = time - back * Trace.DAY;
            int index = season == Season.WEEKDAY_OR_WEEKEND && isWeekend(then) != isWeekend(time) ? -1 : find(then);
            if (index >= 0) {
                indexes[found++] = index;
            }
        }
        return Arrays.copyOf(indexes, found);
    }

    private double carried(Carry carry, int index, double levelNow) {
        double shifted = trace.value(index) - levels[index] + levelNow;
        double ratio = levelNow / levels[index];
        return switch (carry) {
            case AS_IT_WAS -> trace.value(index);
            case SHIFTED -> shifted;
            // A level near zero gives ratios that mean nothing.
            case SCALED -> ratio > 0.5 && ratio < 2 ? trace.value(index) * ratio : shifted;
        };
    }

    private double best(double[] candidates) {
        int best = 0;
        for (int index = 1; index < FORECASTS; index++) {
            best = errors[index] < errors[best] ? index : best;
        }
        return candidates[best];
    }

    private int find(long time) {
        return trace.nearest(time, Math.max(trace.step(), SMALLEST_TOLERANCE), learnt);
    }

    private static boolean isWeekend(long time) {
        return Days.weekday(Math.floorDiv(time, Trace.DAY)) >= 5;
    }
}
