package dev.assay.engine.anomaly;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Judges each point of a series from the points before it. Live checks and backtests both use it. It remembers the last
 * past that it was given, and goes on from there if the next extends it, so use it from one thread.
 */
public final class Detector {
    /** A live check is given this many earlier points, and all within {@link #REACH}. */
    public static final int MAX_HISTORY = 400;

    /** Five weeks and two month ends, for a series with several points a day. */
    public static final Duration REACH = Duration.ofDays(70);

    private static final long SHORTEST_DAILY_STEP = Duration.ofHours(20).toSeconds();
    private static final double WIDTH_PER_SENSITIVITY = 1.12;
    // Sums of floating-point numbers differ in their last digits from run to run.
    private static final double ROUNDING = 1e-9;
    private static final MathContext ROUND_DOWN = new MathContext(10, RoundingMode.FLOOR);
    private static final MathContext ROUND_UP = new MathContext(10, RoundingMode.CEILING);

    private final Settings settings;
    private Learner remembered;

    public Detector(Settings settings) {
        this.settings = settings;
        this.remembered = new Learner();
    }

    /** Judges {@code point} from {@code past}, which is oldest first. */
    public Expectation judge(List<Point> past, Point point) {
        int known = remembered.points.size();
        if (known > past.size() || !remembered.points.equals(past.subList(0, known))) {
            remembered = new Learner();
        }
        past.subList(remembered.points.size(), past.size()).forEach(remembered::learn);
        return remembered.judge(point);
    }

    /** One expectation for each point, from the points before it alone. The series is oldest first. */
    public List<Expectation> backtest(List<Point> series) {
        Learner learner = new Learner();
        List<Expectation> expectations = new ArrayList<>();
        for (Point point : series) {
            expectations.add(learner.judge(point));
            learner.learn(point);
        }
        return List.copyOf(expectations);
    }

    /** What has been learnt from one past. */
    private final class Learner {
        private final List<Point> points = new ArrayList<>();
        private final Trace trace = new Trace();
        private final double width =
                Math.pow(WIDTH_PER_SENSITIVITY, Settings.DEFAULT_SENSITIVITY - settings.sensitivity());
        private final IntradayModel intraday = new IntradayModel(trace, width);
        private boolean isNonNegative = true;

        void learn(Point point) {
            points.add(point);
            if (status(point) == Expectation.Status.JUDGED) {
                trace.add(localSeconds(point), point.value());
                isNonNegative &= point.value() >= 0;
            }
        }

        Expectation judge(Point point) {
            Expectation.Status status = status(point);
            if (status != Expectation.Status.JUDGED) {
                return Expectation.none(status);
            }
            long time = localSeconds(point);
            Optional<Band> band =
                    trace.step() >= SHORTEST_DAILY_STEP ? DailyModel.expect(trace, time, width) : intraday.expect(time);
            return band.filter(found -> Double.isFinite(found.upper() - found.lower()))
                    .map(found -> expectation(found, point.value()))
                    .orElseGet(() -> Expectation.none(Expectation.Status.LEARNING));
        }

        private Expectation expectation(Band band, double value) {
            double slack = ROUNDING * Math.abs(band.expected());
            double floor = isNonNegative ? 0 : Double.NEGATIVE_INFINITY;
            double lower = settings.direction() == Direction.UP
                    ? Double.NEGATIVE_INFINITY
                    : Math.max(floor, round(band.lower() - slack, ROUND_DOWN));
            double upper = settings.direction() == Direction.DOWN
                    ? Double.POSITIVE_INFINITY
                    : Math.max(floor, round(band.upper() + slack, ROUND_UP));
            return new Expectation(
                    Expectation.Status.JUDGED,
                    Math.max(floor, band.expected()),
                    lower,
                    upper,
                    value < lower || value > upper);
        }
    }

    private Expectation.Status status(Point point) {
        if (!Double.isFinite(point.value())) {
            return Expectation.Status.GAP;
        }
        if (point.expected()) {
            return Expectation.Status.EXPECTED;
        }
        return settings.holidays().contains(LocalDate.ofInstant(point.time(), settings.zone()))
                ? Expectation.Status.HOLIDAY
                : Expectation.Status.JUDGED;
    }

    private long localSeconds(Point point) {
        return point.time().getEpochSecond()
                + settings.zone().getRules().getOffset(point.time()).getTotalSeconds();
    }

    private static double round(double value, MathContext context) {
        return BigDecimal.valueOf(value).round(context).doubleValue();
    }
}
