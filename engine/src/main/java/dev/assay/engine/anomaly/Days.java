package dev.assay.engine.anomaly;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The latest points of a series with a step of a day or more, laid out for the filters. The last is to be forecast. */
final class Days {
    static final int WEEKDAYS = 7;
    /** Half a year of days: six month ends, and no more of the past than still resembles the present. */
    static final int MAX_POINTS = 190;

    private static final int OPENING_WEEKS = 4;
    private static final int RECENT_POINTS = 28;
    // So few points may overstate the noise by chance.
    private static final double RECENT_TRUST = 0.75;

    /** How many have a value. */
    final int count;
    /** Divided by {@link #unit}, so that the filters work on numbers near one. */
    final double[] values;
    /** Steps since the first point. */
    final double[] times;

    final int[] weekdays;
    final int[] monthPlaces;
    final int period;
    final double unit;
    final boolean isNonNegative;
    /** The gap between the values that a series of whole numbers can take, else zero. */
    final double resolution;

    private final boolean[] closed = new boolean[WEEKDAYS];

    Days(Trace trace, long nextTime) {
        count = Math.min(trace.size(), MAX_POINTS);
        int first = trace.size() - count;
        long step = trace.step();
        boolean isDaily = step < Trace.DAY * 3 / 2;
        period = isDaily ? WEEKDAYS : 1;
        values = new double[count];
        times = new double[count + 1];
        weekdays = new int[count + 1];
        monthPlaces = new int[count + 1];
        for (int index = 0; index <= count; index++) {
            long time = index == count ? nextTime : trace.time(first + index);
            long day = Math.floorDiv(time, Trace.DAY);
            times[index] = (time - trace.time(first)) / (double) step;
            weekdays[index] = isDaily ? weekday(day) : 0;
            monthPlaces[index] = isDaily ? MonthEnds.placesOf(day) : 0;
        }
        Arrays.setAll(values, index -> trace.value(first + index));
        isNonNegative = Arrays.stream(values).allMatch(value -> value >= 0);
        double[] sizes =
                Arrays.stream(values).map(Math::abs).filter(size -> size > 0).toArray();
        unit = sizes.length == 0 ? 1 : Statistics.quantile(sizes, sizes.length, 0.75);
        boolean isWhole = Arrays.stream(values).allMatch(value -> value == Math.rint(value));
        boolean varies = Arrays.stream(values).anyMatch(value -> value != values[0]);
        resolution = isWhole && varies ? 1 / unit : 0;
        Arrays.setAll(values, index -> values[index] / unit);
        int[] open = new int[period];
        int[] all = new int[period];
        for (int index = 0; index < count; index++) {
            all[weekdays[index]]++;
            open[weekdays[index]] += values[index] == 0 ? 0 : 1;
        }
        boolean anyIsBusy = IntStream.range(0, period).anyMatch(day -> all[day] > 1 && open[day] * 10 >= all[day] * 9);
        IntStream.range(0, period)
                .forEach(day -> closed[day] = anyIsBusy && all[day] > 0 && open[day] * 10 <= all[day]);
    }

    /** Monday is 0. */
    static int weekday(long epochDay) {
        // 1970 began on a Thursday.
        return Math.floorMod(epochDay + 3, WEEKDAYS);
    }

    /** Whether nothing happens on this weekday, in a series that is busy on others. */
    boolean isClosed(int weekday) {
        return closed[weekday];
    }

    /** The index of the point that last fell on the same weekday, or -1. */
    private int previous(int index) {
        for (int earlier = index - 1; earlier >= Math.max(0, index - 3 * WEEKDAYS); earlier--) {
            if (weekdays[earlier] == weekdays[index]) {
                return earlier;
            }
        }
        return -1;
    }

    /**
     * What week-on-week changes say before anything is fitted.
     *
     * @param deviation the size of the noise
     * @param trend the size of a usual week's growth
     */
    record Rough(double deviation, double trend) {}

    Rough rough(boolean isRelative) {
        double[] changes = new double[count];
        int found = 0;
        for (int index = 0; index < count; index++) {
            int earlier = previous(index);
            if (earlier >= 0 && !closed[weekdays[index]]) {
                changes[found++] = (values[index] - values[earlier])
                        / Filter.weight(isRelative, (values[index] + values[earlier]) / 2);
            }
        }
        if (found == 0) {
            return new Rough(0, 0);
        }
        double[] recent = Arrays.copyOfRange(changes, Math.max(0, found - RECENT_POINTS), found);
        return new Rough(
                Math.max(spread(Arrays.copyOf(changes, found)), RECENT_TRUST * spread(recent)) / Math.sqrt(2),
                Math.abs(Statistics.median(changes, found)));
    }

    /** The trend of the first weeks: the median slope between two of a weekday, which an outlier does not move. */
    double openingSlope() {
        int opening = Math.min(count, OPENING_WEEKS * WEEKDAYS);
        double[] slopes = new double[opening * opening];
        int found = 0;
        for (int index = 0; index < opening; index++) {
            for (int earlier = previous(index); earlier >= 0; earlier = previous(earlier)) {
                if (times[index] > times[earlier] && !closed[weekdays[index]]) {
                    slopes[found++] = (values[index] - values[earlier]) / (times[index] - times[earlier]);
                }
            }
        }
        return found == 0 ? 0 : Statistics.median(slopes, found);
    }

    /** Each weekday's usual value at the first point, or NaN for one that never occurs. */
    double[] openingWeek(double slope) {
        double[] week = new double[period];
        for (int weekday = 0; weekday < period; weekday++) {
            double[] same = new double[OPENING_WEEKS + 1];
            int found = 0;
            for (int index = 0; index < count && found < same.length; index++) {
                if (weekdays[index] == weekday) {
                    same[found++] = closed[weekday] ? 0 : values[index] - slope * times[index];
                }
            }
            // Two cannot outvote an outlier.
            if (found == 2) {
                same[found++] = Statistics.median(values, count);
            }
            week[weekday] = found == 0 ? Double.NaN : Statistics.median(same, found);
        }
        return week;
    }

    private static double spread(double[] changes) {
        double centre = Statistics.median(changes, changes.length);
        double[] sizes =
                Arrays.stream(changes).map(change -> Math.abs(change - centre)).toArray();
        double typical = Statistics.MEDIAN_TO_DEVIATION * Statistics.median(sizes, sizes.length);
        // The median sees no noise where most changes are alike, as they are in a series of a few distinct values.
        double mean =
                Arrays.stream(sizes).map(size -> Math.min(size, 0.5)).average().orElse(0);
        return Math.max(typical, mean);
    }
}
