package dev.assay.engine.check;

import org.jspecify.annotations.Nullable;

/** Turns a number into a verdict. */
public sealed interface Threshold {
    /** Passes at zero only: the threshold of a count of bad rows, unless the check gives another. */
    static Threshold zero() {
        return new PassWhen(new Condition.Compare(Condition.Operator.EQUAL, 0));
    }

    /** The values that warn, unless they also fail. */
    @Nullable
    Condition warn();

    /** The values that fail. */
    @Nullable
    Condition fail();

    /** Such as {@code > 0} or {@code warn when > 5 fail when > 10}. */
    String text();

    /** NaN and the infinities are no measurement, so they fail every threshold rather than pass one by accident. */
    default Verdict judge(double value) {
        Condition fail = fail();
        if (!Double.isFinite(value) || (fail != null && fail.holds(value))) {
            return Verdict.FAIL;
        }
        Condition warn = warn();
        return warn != null && warn.holds(value) ? Verdict.WARN : Verdict.PASS;
    }

    /** A condition on the check's line, which says when it passes. */
    record PassWhen(Condition condition) implements Threshold {
        @Override
        public @Nullable Condition warn() {
            return null;
        }

        @Override
        public Condition fail() {
            return condition.negate();
        }

        @Override
        public String text() {
            return condition.text();
        }
    }

    /** Conditions under {@code warn} and {@code fail}, which say when it does not pass. At least one is set. */
    record Zones(@Nullable Condition warn, @Nullable Condition fail) implements Threshold {
        @Override
        public String text() {
            return ((warn == null ? "" : "warn when " + warn.text())
                            + (fail == null ? "" : " fail when " + fail.text()))
                    .strip();
        }
    }
}
