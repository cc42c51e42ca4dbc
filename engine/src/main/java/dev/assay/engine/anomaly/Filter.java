package dev.assay.engine.anomaly;

/** One account of how a daily series comes about, fitted to its past in one pass that steps over outliers. */
final class Filter {
    private static final double SMALLEST_WEIGHT = 0.02;
    private static final double SMALLEST_NOISE = 1e-9;
    /** A point this many deviations from its forecast is not learnt from. */
    private static final double GATE = 2.5;

    private static final double SMALL_MOVE = 0.15;
    private static final double OUTLIER_COST = 9;
    private static final int POINTS_TO_KNOW_NOISE = 20;
    /** So many days off to one side are a new level. */
    private static final int SHIFT_POINTS = 4;
    /** So many of one weekday off to one side are a new habit. */
    private static final int SHIFT_WEEKS = 3;

    private static final int RECENT_POINTS = 21;
    private static final double RECENT_TRUST = 0.65;
    private static final double LEAST_SHARE_OF_ROUGH_NOISE = 0.5;

    /**
     * A way in which a series may come about.
     *
     * @param isMultiplicative whether weekdays and month ends scale the level, or add to it
     * @param isRelative whether the noise grows with the value
     * @param drift how much the level wanders in a step, as a share of the noise's variance
     */
    record Account(boolean isMultiplicative, boolean isRelative, double drift) {}

    private final Days days;
    private final Account account;
    private final Kalman kalman;
    private final MonthEnds monthEnds = new MonthEnds();
    private final double roughNoise;
    private final double leastNoise;
    private final boolean[] seenWeekdays = new boolean[Days.WEEKDAYS];
    private final double[] recentErrors = new double[RECENT_POINTS];
    private int scored;
    private int accepted;
    private double squares;
    private double logVariances;

    Filter(Days days, Account account, Days.Rough rough, Kalman kalman) {
        this.days = days;
        this.account = account;
        // No trend is straight, so even a series without noise needs room in proportion to its own.
        this.roughNoise = Math.max(Math.max(rough.deviation(), rough.trend() / 2), SMALLEST_NOISE);
        // A filter that set aside all that does not fit could else claim to have no noise at all.
        this.leastNoise = LEAST_SHARE_OF_ROUGH_NOISE * rough.deviation();
        this.kalman = kalman;
        for (int index = 0; index < days.count; index++) {
            learn(index);
            double weight = weight(kalman.level());
            kalman.advance(Math.max(0, days.times[index + 1] - days.times[index]), account.drift() * weight * weight);
        }
    }

    /** The size of the noise at {@code value}, against its size at one. */
    static double weight(boolean isRelative, double value) {
        return isRelative ? Math.max(Math.abs(value), SMALLEST_WEIGHT) : 1;
    }

    /** The logarithm of how well this account foresaw the past. */
    double likelihood() {
        double deviation = Math.max(deviation(), SMALLEST_NOISE);
        return -scored * Math.log(deviation)
                - (logVariances + squares / (deviation * deviation) + (scored - accepted) * OUTLIER_COST) / 2;
    }

    Band expect(Limits limits) {
        int weekday = days.weekdays[days.count];
        double usual = kalman.forecast(weekday, 0);
        if (days.isClosed(weekday)) {
            return limits.around(0, deviation() * weight(kalman.level()), accepted);
        }
        Band plain = limits.around(usual, spread(usual, weekday, 0), accepted);
        MonthEnds.Effect effect = monthEffect(days.count, usual);
        if (effect.months() == 0) {
            return plain;
        }
        double moved = usual + effect.size() * effectUnit(usual);
        Band special = limits.around(moved, spread(moved, weekday, 1.5 / effect.months()), accepted);
        return effect.isSure() ? special : plain.including(special.lower()).including(special.upper());
    }

    private double spread(double expected, int weekday, double doubt) {
        // Outliers count here, so that a series that has turned noisier is soon given room.
        double lately = scored == 0
                ? 0
                : Statistics.MEDIAN_TO_DEVIATION * Statistics.median(recentErrors, Math.min(scored, RECENT_POINTS));
        double weight = weight(expected);
        return Math.max(deviation(), RECENT_TRUST * lately)
                * Math.sqrt(kalman.variance(weekday) + weight * weight * (1 + doubt));
    }

    private void learn(int index) {
        int weekday = days.weekdays[index];
        if (days.isClosed(weekday)) {
            return;
        }
        double usual = kalman.forecast(weekday, 0);
        double error = days.values[index] - usual;
        double weight = weight(usual);
        int side = side(index, index);
        boolean isMonthEnd = monthEffect(index, usual).isSure();
        if (days.monthPlaces[index] != 0) {
            monthEnds.learn(days.monthPlaces[index], error / effectUnit(usual));
        }
        if (seenWeekdays[weekday]) {
            score(error, kalman.variance(weekday) + weight * weight, side == 0);
        }
        if (side != 0) {
            if (isMonthEnd) {
                return;
            } else if (levelShifts(index)) {
                kalman.forgetLevel();
            } else if (weekdayShifts(index, side)) {
                kalman.forgetWeekday(weekday);
            } else {
                return;
            }
            weight = weight(days.values[index]);
        }
        kalman.update(weekday, days.values[index], weight * weight);
        seenWeekdays[weekday] = true;
    }

    private void score(double error, double variance, boolean isAccepted) {
        recentErrors[scored++ % RECENT_POINTS] = Math.abs(error) / Math.sqrt(variance);
        logVariances += Math.log(variance);
        if (isAccepted) {
            accepted++;
            squares += error * error / variance;
        }
    }

    /** Whether the point at {@code index} is far above (1) or below (-1) what was foreseen at {@code now}. */
    private int side(int now, int index) {
        int weekday = days.weekdays[index];
        double usual = kalman.forecast(weekday, days.times[index] - days.times[now]);
        double error = days.values[index] - usual;
        double weight = weight(usual);
        // In the first weeks the filter knows nothing, but it started from medians, which are never far out.
        double doubt = Math.min(kalman.variance(weekday), 2 * weight * weight);
        double noise = accepted < POINTS_TO_KNOW_NOISE ? roughNoise : Math.max(0.8 * roughNoise, deviation());
        double limit = GATE * (1 + 4.0 / days.count) * noise * Math.sqrt(weight * weight + doubt);
        // Leaving out a small move does more harm than learning from it, unless it is far beyond doubt.
        limit = Math.max(limit, Math.min(SMALL_MOVE * Math.abs(usual), 3 * limit));
        return Math.abs(error) <= Math.max(limit, 2.5 * days.resolution) ? 0 : (int) Math.signum(error);
    }

    private boolean levelShifts(int index) {
        double first = departure(index, index);
        int shifted = 1;
        for (int later = index + 1; later < days.count && shifted < SHIFT_POINTS; later++) {
            if (!days.isClosed(days.weekdays[later])) {
                if (departure(index, later) / first < 0.5) {
                    return false;
                }
                shifted++;
            }
        }
        return shifted == SHIFT_POINTS;
    }

    private double departure(int now, int index) {
        double usual = kalman.forecast(days.weekdays[index], days.times[index] - days.times[now]);
        return (days.values[index] - usual) / effectUnit(usual);
    }

    private boolean weekdayShifts(int index, int side) {
        int weeks = 1;
        for (int later = index + 1; later < days.count && weeks < SHIFT_WEEKS; later++) {
            if (days.weekdays[later] == days.weekdays[index]) {
                if (side(index, later) != side) {
                    return false;
                }
                weeks++;
            }
        }
        return days.period > 1 && weeks == SHIFT_WEEKS;
    }

    private MonthEnds.Effect monthEffect(int index, double usual) {
        int places = days.monthPlaces[index];
        return places == 0
                ? MonthEnds.Effect.NONE
                : monthEnds.effect(places, Math.max(roughNoise * weight(usual), days.resolution) / effectUnit(usual));
    }

    private double effectUnit(double usual) {
        return weight(account.isMultiplicative(), usual);
    }

    private double deviation() {
        return accepted == 0 ? roughNoise : Math.max(leastNoise, Math.sqrt(squares / accepted));
    }

    private double weight(double value) {
        return weight(account.isRelative(), value);
    }
}
