package dev.assay.engine.scan;

import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.scan.Outcome.State;
import dev.assay.v1.Measurement;
import dev.assay.v1.ResultDetail;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of an outcome that judging gives. {@code segment} is empty except for a group or a stage. */
record Finding(
        String segment,
        State state,
        @Nullable Double value,
        String threshold,
        String reason,
        Map<String, Object> diagnostics,
        @Nullable Measurement measurement,
        ResultDetail detail) {
    private static final String NO_HISTORY =
            "This check compares with earlier runs, and a scan keeps none. To have it judged, save it on an Assay server";

    static Finding of(Verdict verdict, @Nullable Double value, String reason, Map<String, Object> diagnostics) {
        State state = switch (verdict) {
            case PASS -> State.PASS;
            case WARN -> State.WARN;
            case FAIL -> State.FAIL;
        };
        return new Finding("", state, value, "", reason, diagnostics, null, ResultDetail.getDefaultInstance());
    }

    static Finding skipped(String reason) {
        return withoutValue(State.SKIPPED, reason);
    }

    static Finding withoutValue(State state, String reason) {
        return new Finding("", state, null, "", reason, Map.of(), null, ResultDetail.getDefaultInstance());
    }

    static Finding judge(@Nullable Number number, Threshold threshold) {
        if (number != null && !Double.isFinite(number.doubleValue())) {
            Finding fault = of(
                    Verdict.FAIL,
                    null,
                    "The value is " + number.doubleValue() + ", which meets no threshold",
                    Map.of());
            return threshold.needsHistory() ? fault.awaitingHistory(Measurement.newBuilder()) : fault;
        }
        if (threshold.needsHistory()) {
            Measurement.Builder measured = Measurement.newBuilder();
            Optional.ofNullable(number).map(Number::doubleValue).ifPresent(measured::setValue);
            Map<String, Object> diagnostics = number == null ? Map.of() : Map.of("measuredValue", measured.getValue());
            return of(Verdict.PASS, null, "", diagnostics).awaitingHistory(measured);
        }
        return number == null
                ? skipped("There is no value to judge: no row has one")
                : of(threshold.judge(number.doubleValue()), number.doubleValue(), "", Map.of());
    }

    /** Leaves the verdict to whoever has the history. A fault that is already known stands. */
    Finding awaitingHistory(Measurement.Builder measured) {
        if (state == State.WARN || state == State.FAIL) {
            return measuring(measured.setFault(reason).setIsWarning(state == State.WARN));
        }
        return new Finding(segment, State.SKIPPED, null, threshold, NO_HISTORY, diagnostics, measured.build(), detail);
    }

    Finding measuring(Measurement.Builder measured) {
        return new Finding(segment, state, value, threshold, reason, diagnostics, measured.build(), detail);
    }

    Finding inSegment(String name, String ownThreshold) {
        return new Finding(name, state, value, ownThreshold, reason, diagnostics, measurement, detail);
    }

    Finding adding(String note, Map<String, Object> moreDiagnostics, ResultDetail moreDetail) {
        Map<String, Object> all = new LinkedHashMap<>(diagnostics);
        all.putAll(moreDiagnostics);
        String told = reason.isEmpty() || note.isEmpty() ? reason + note : reason + ". " + note;
        return new Finding(
                segment,
                state,
                value,
                threshold,
                told,
                all,
                measurement,
                detail.toBuilder().mergeFrom(moreDetail).build());
    }
}
