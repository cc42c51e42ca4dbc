package dev.assay.engine.anomaly;

import java.util.Arrays;

/** A Kalman filter on a level, its slope and an effect for each weekday. Variances are in units of the noise's. */
final class Kalman {
    private static final int LEVEL = 0;
    private static final int SLOPE = 1;
    private static final int SEASON = 2;
    private static final double UNKNOWN = 1e4;
    // A trend is seldom steeper than a twentieth of the noise in a step, and it and the week change slowly.
    private static final double SLOPE_DOUBT = 0.003;
    private static final double SLOPE_DRIFT = 1e-7;
    private static final double SLOPE_SHARE_OF_DRIFT = 1e-3;
    private static final double SEASON_DRIFT = 5e-5;

    private final boolean isMultiplicative;
    private final int size;
    private final double[] state;
    private final double[][] covariance;
    private final double[] gain;

    /** Starts from each weekday's value in {@code week}, which is NaN for one that never occurs. */
    Kalman(boolean isMultiplicative, double[] week, double slope) {
        this.isMultiplicative = isMultiplicative;
        size = SEASON + week.length;
        state = new double[size];
        covariance = new double[size][size];
        gain = new double[size];
        double level = Arrays.stream(week).filter(Double::isFinite).average().orElse(0);
        state[LEVEL] = level;
        state[SLOPE] = slope;
        for (int day = 0; day < week.length; day++) {
            double effect = Double.isNaN(week[day]) ? 0 : week[day] - level;
            state[SEASON + day] = isMultiplicative ? effect / level : effect;
            covariance[SEASON + day][SEASON + day] = week.length == 1 ? 0 : UNKNOWN;
        }
        covariance[LEVEL][LEVEL] = UNKNOWN;
        covariance[SLOPE][SLOPE] = SLOPE_DOUBT;
    }

    /** Moves on by {@code steps}, in each of which the level wanders with variance {@code drift}. */
    void advance(double steps, double drift) {
        state[LEVEL] += steps * state[SLOPE];
        for (int index = 0; index < size; index++) {
            covariance[LEVEL][index] += steps * covariance[SLOPE][index];
        }
        for (int index = 0; index < size; index++) {
            covariance[index][LEVEL] += steps * covariance[index][SLOPE];
        }
        covariance[LEVEL][LEVEL] += steps * drift;
        covariance[SLOPE][SLOPE] += steps * (drift * SLOPE_SHARE_OF_DRIFT + SLOPE_DRIFT);
        for (int index = SEASON; index < size; index++) {
            covariance[index][index] += steps * SEASON_DRIFT;
        }
    }

    double level() {
        return state[LEVEL];
    }

    double forecast(int weekday, double stepsAhead) {
        double level = state[LEVEL] + stepsAhead * state[SLOPE];
        return isMultiplicative ? level * (1 + state[SEASON + weekday]) : level + state[SEASON + weekday];
    }

    /** How unsure the forecast is, before the noise of the point itself. */
    double variance(int weekday) {
        int day = SEASON + weekday;
        double byLevel = byLevel(day);
        double byDay = byDay();
        return Math.max(
                0,
                byLevel * byLevel * covariance[LEVEL][LEVEL]
                        + 2 * byLevel * byDay * covariance[LEVEL][day]
                        + byDay * byDay * covariance[day][day]);
    }

    void update(int weekday, double value, double noiseVariance) {
        int day = SEASON + weekday;
        double total = variance(weekday) + noiseVariance;
        double surprise = value - forecast(weekday, 0);
        for (int index = 0; index < size; index++) {
            gain[index] = byLevel(day) * covariance[index][LEVEL] + byDay() * covariance[index][day];
        }
        for (int row = 0; row < size; row++) {
            double share = gain[row] / total;
            state[row] += share * surprise;
            for (int column = 0; column < size; column++) {
                covariance[row][column] -= share * gain[column];
            }
        }
    }

    void forgetLevel() {
        covariance[LEVEL][LEVEL] += UNKNOWN;
    }

    void forgetWeekday(int weekday) {
        covariance[SEASON + weekday][SEASON + weekday] += UNKNOWN;
    }

    private double byLevel(int day) {
        return isMultiplicative ? 1 + state[day] : 1;
    }

    private double byDay() {
        return isMultiplicative ? state[LEVEL] : 1;
    }
}
