package dev.assay.engine.scan;

import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.scan.Outcome.State;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of an outcome that judging gives. {@code segment} is empty except for a group. */
record Finding(
        String segment,
        State state,
        @Nullable Double value,
        String threshold,
        String reason,
        Map<String, Object> diagnostics) {

    static Finding of(Verdict verdict, @Nullable Double value, String reason, Map<String, Object> diagnostics) {
        State state = switch (verdict) {
            case PASS -> State.PASS;
            case WARN -> State.WARN;
            case FAIL -> State.FAIL;
        };
        return new Finding("", state, value, "", reason, diagnostics);
    }

    static Finding skipped(String reason) {
        return new Finding("", State.SKIPPED, null, "", reason, Map.of());
    }

    static Finding judge(@Nullable Number number, Threshold threshold) {
        if (number == null) {
            return skipped("There is no value to judge: no row has one");
        }
        double value = number.doubleValue();
        return Double.isFinite(value)
                ? of(threshold.judge(value), value, "", Map.of())
                : of(Verdict.FAIL, null, "The value is " + value + ", which meets no threshold", Map.of());
    }

    Finding inSegment(String name, Threshold own) {
        return new Finding(name, state, value, own.text(), reason, diagnostics);
    }
}
