package dev.assay.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RangeTest {
    private static final int TRIALS = 100;
    private static final Map<String, ToDoubleFunction<Random>> SHAPES = Map.of(
            "uniform", random -> 1000 + 10 * random.nextDouble(),
            "normal", random -> random.nextGaussian(-3, 20),
            "exponential", random -> random.nextExponential() / 1000,
            "log-normal", random -> Math.exp(random.nextGaussian(4, 1)));

    @Test
    void boundsFromAThousandValuesNearlyAlwaysHoldTenTimesAsMany() {
        SHAPES.forEach((name, shape) -> {
            Random random = new Random(1);
            int broken = 0;
            for (int trial = 0; trial < TRIALS; trial++) {
                DoubleSummaryStatistics seen = draw(shape, random, 1000);
                DoubleSummaryStatistics later = draw(shape, random, 10_000);
                Range range = Range.around(seen.getMin(), seen.getMax(), seen.getAverage());
                if (later.getMin() < range.lower().doubleValue()
                        || later.getMax() > range.upper().doubleValue()) {
                    broken++;
                }
            }
            assertThat(broken).as(name).isLessThanOrEqualTo(TRIALS / 10);
        });
    }

    @Test
    void boundsAreRoundAndAdmitNoNewSign() {
        Range range = Range.around(9.9, 386.7, 138);

        assertThat(range.lower()).isEqualByComparingTo("0");
        assertThat(range.upper()).isEqualByComparingTo("900");
    }

    private static DoubleSummaryStatistics draw(ToDoubleFunction<Random> shape, Random random, int count) {
        return DoubleStream.generate(() -> shape.applyAsDouble(random))
                .limit(count)
                .summaryStatistics();
    }
}
