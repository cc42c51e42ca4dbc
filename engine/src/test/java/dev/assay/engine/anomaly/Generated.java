package dev.assay.engine.anomaly;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Series with a weekly season, a trend and noise. */
final class Generated {
    static final Instant START = Instant.parse("2025-01-06T00:00:00Z");

    private static final List<Double> WEEK = List.of(1.0, 1.04, 1.06, 1.02, 0.95, 0.7, 0.62);

    private Generated() {}

    /** It starts on a Monday, at about 1,000. The noise is a share of the value. */
    static List<Point> daily(long seed, int days, double noise) {
        Random random = new Random(seed);
        double trend = 0.003 * random.nextDouble() - 0.0005;
        return IntStream.range(0, days)
                .mapToObj(day -> new Point(
                        START.plus(Duration.ofDays(day)),
                        1000 * (1 + trend * day) * WEEK.get(day % 7) * (1 + noise * random.nextGaussian())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static List<Point> hourly(long seed, int days, double noise) {
        Random random = new Random(seed);
        return IntStream.range(0, days * 24)
                .mapToObj(hour -> new Point(
                        START.plus(Duration.ofHours(hour)),
                        1000
                                * WEEK.get(hour / 24 % 7)
                                * (1 + 0.6 * Math.sin(hour * Math.PI / 12))
                                * (1 + noise * random.nextGaussian())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static void change(List<Point> series, int index, DoubleUnaryOperator change) {
        Point point = series.get(index);
        series.set(index, new Point(point.time(), change.applyAsDouble(point.value())));
    }

    static void scale(List<Point> series, int from, int to, double factor) {
        IntStream.range(from, to).forEach(index -> change(series, index, value -> value * factor));
    }
}
