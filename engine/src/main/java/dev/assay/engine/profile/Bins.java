package dev.assay.engine.profile;

import dev.assay.engine.dialect.ColumnKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.LongStream;

/** The bins of a histogram: of one round width, and about 20 at most. */
record Bins(BigDecimal start, BigDecimal width, int count) {
    private static final BigDecimal WANTED = BigDecimal.valueOf(20);
    private static final long DAY = 86_400;
    private static final BigDecimal YEAR = BigDecimal.valueOf(365 * DAY);

    /** Empty if all values are the same, as far as a double can tell. */
    static Optional<Bins> covering(BigDecimal min, BigDecimal max, ColumnKind kind) {
        double span = max.doubleValue() - min.doubleValue();
        if (!Double.isFinite(span) || span <= 0) {
            return Optional.empty();
        }
        BigDecimal least = max.subtract(min).divide(WANTED, MathContext.DECIMAL64);
        BigDecimal width = kind.isTemporal()
                ? roundTime(least, kind == ColumnKind.DATE ? DAY : 1)
                : round(kind == ColumnKind.INTEGER ? least.max(BigDecimal.ONE) : least);
        BigDecimal start = min.divide(width, 0, RoundingMode.FLOOR).multiply(width);
        int count = max.subtract(start).divide(width, 0, RoundingMode.FLOOR).intValueExact() + 1;
        return Optional.of(new Bins(start, width, count));
    }

    double edge(int place) {
        return start.add(width.multiply(BigDecimal.valueOf(place))).doubleValue();
    }

    /** SQL for the place of a double's bin. The nudge keeps 0.3 out of the bin that ends at 0.3. */
    String placeOf(String value) {
        return "FLOOR((%s - (%s)) / %s + 1e-9)".formatted(value, start.doubleValue(), width.doubleValue());
    }

    /** The next number that is 1, 2 or 5 times a power of ten. */
    private static BigDecimal round(BigDecimal least) {
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(least.precision() - least.scale() - 1);
        return LongStream.of(1, 2, 5, 10)
                .mapToObj(factor -> power.multiply(BigDecimal.valueOf(factor)))
                .filter(width -> width.compareTo(least) >= 0)
                .findFirst()
                .orElseThrow();
    }

    private static BigDecimal roundTime(BigDecimal least, long shortest) {
        return LongStream.of(1, 10, 60, 600, 3_600, 6 * 3_600, DAY, 2 * DAY, 7 * DAY, 30 * DAY, 91 * DAY)
                .filter(seconds -> seconds >= shortest)
                .mapToObj(BigDecimal::valueOf)
                .filter(width -> width.compareTo(least) >= 0)
                .findFirst()
                .orElseGet(
                        () -> round(least.divide(YEAR, 0, RoundingMode.CEILING)).multiply(YEAR));
    }
}
