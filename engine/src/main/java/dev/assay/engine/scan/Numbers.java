package dev.assay.engine.scan;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Arithmetic on what servers return: an exact BigDecimal, or a Double that is NaN or infinite. */
final class Numbers {
    private static final int MAX_LENGTH = 2000;

    private Numbers() {}

    static @Nullable Number parse(@Nullable String text) {
        if (text == null) {
            return null;
        }
        Number number = switch (text) {
            case "NaN", "nan" -> Double.NaN;
            case "Infinity", "inf" -> Double.POSITIVE_INFINITY;
            case "-Infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            case "t", "true" -> BigDecimal.ONE;
            case "f", "false" -> BigDecimal.ZERO;
            default -> decimal(text).orElse(null);
        };
        if (number == null) {
            // The value stays out of the message, since it may come from a masked column.
            throw BrokenCheck.because("The SQL returned a value that is not a number");
        }
        return number;
    }

    static Optional<BigDecimal> decimal(String text) {
        try {
            return Optional.of(text.strip())
                    .filter(digits -> digits.length() <= MAX_LENGTH)
                    .map(BigDecimal::new)
                    .filter(number -> Math.abs((long) number.scale()) <= MAX_LENGTH);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    static @Nullable Number mean(@Nullable Number sum, long count) {
        return sum instanceof BigDecimal exact ? exact.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128) : sum;
    }

    /** Rounded to two places, but never to 0 or 100 from a share that is neither. */
    static BigDecimal percent(long count, long rows) {
        if (rows == 0) {
            return BigDecimal.ZERO;
        }
        double share = count * 100.0 / rows;
        BigDecimal rounded = new BigDecimal(share).setScale(2, RoundingMode.HALF_EVEN);
        boolean extreme = rounded.signum() == 0 || rounded.doubleValue() == 100;
        return extreme ? BigDecimal.valueOf(share) : rounded;
    }

    static @Nullable String merge(Probe.Merge merge, @Nullable String left, @Nullable String right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        BigDecimal one = new BigDecimal(left);
        BigDecimal other = new BigDecimal(right);
        return switch (merge) {
            case ADD -> one.add(other).toString();
            case MIN -> one.min(other).toString();
            case MAX -> one.max(other).toString();
            case NONE -> throw new IllegalArgumentException("These values cannot be merged");
        };
    }
}
