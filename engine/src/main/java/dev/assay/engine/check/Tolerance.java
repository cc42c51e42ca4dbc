package dev.assay.engine.check;

import java.math.BigDecimal;

/** How far two values may differ: by {@code amount}, or with {@code percent} by that share of the other value. */
public record Tolerance(double amount, boolean percent) {
    public static final Tolerance EXACT = new Tolerance(0, false);

    /** A difference that is not a finite number fails. */
    public Verdict judge(double value, double other) {
        if (!Double.isFinite(value) || !Double.isFinite(other)) {
            return Verdict.FAIL;
        }
        // In decimal, so that 100.01 against 100 lies within 0.01.
        BigDecimal base = BigDecimal.valueOf(other);
        BigDecimal allowed = BigDecimal.valueOf(amount);
        BigDecimal limit = percent ? allowed.multiply(base.abs()).movePointLeft(2) : allowed;
        return BigDecimal.valueOf(value).subtract(base).abs().compareTo(limit) <= 0 ? Verdict.PASS : Verdict.FAIL;
    }

    public String text() {
        return Condition.number(amount) + (percent ? "%" : "");
    }
}
