package dev.assay.engine.anomaly;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Judges each point of a series from the points before it. Live checks and backtests both use it. */
public final class Detector {
    /** A live check is given at most this many earlier points. */
    public static final int MAX_HISTORY = 1500;

    private static final int LEARNING_POINTS = 7;

    private final Settings settings;

    public Detector(Settings settings) {
        this.settings = settings;
    }

    /** Judges {@code point} from {@code past}, which is oldest first. */
    public Expectation judge(List<Point> past, Point point) {
        List<Point> all = new ArrayList<>(past);
        all.add(point);
        return backtest(all).get(past.size());
    }

    /** One expectation for each point, from the points before it alone. The series is oldest first. */
    public List<Expectation> backtest(List<Point> series) {
        List<Double> seen = new ArrayList<>();
        return series.stream().map(point -> next(seen, point)).toList();
    }

    private Expectation next(List<Double> seen, Point point) {
        if (!Double.isFinite(point.value())) {
            return Expectation.none(Expectation.Status.GAP);
        }
        if (point.expected()) {
            return Expectation.none(Expectation.Status.EXPECTED);
        }
        if (settings.holidays().contains(LocalDate.ofInstant(point.time(), settings.zone()))) {
            return Expectation.none(Expectation.Status.HOLIDAY);
        }
        List<Double> recent =
                seen.subList(Math.max(0, seen.size() - 28), seen.size()).stream().sorted().toList();
        seen.add(point.value());
        if (recent.size() < LEARNING_POINTS) {
            return Expectation.none(Expectation.Status.LEARNING);
        }
        double median = recent.get(recent.size() / 2);
        double width = (recent.get(recent.size() * 3 / 4) - recent.get(recent.size() / 4)) * 15 / settings.sensitivity();
        double lower = settings.direction() == Direction.UP ? Double.NEGATIVE_INFINITY : median - width;
        double upper = settings.direction() == Direction.DOWN ? Double.POSITIVE_INFINITY : median + width;
        return new Expectation(
                Expectation.Status.JUDGED, median, lower, upper, point.value() < lower || point.value() > upper);
    }
}
