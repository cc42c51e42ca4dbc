package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.Measurement;
import dev.assay.v1.ResultDetail;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scan found for one check, or for one segment of it.
 *
 * @param index the check's place in the suite's checks. Those made by {@code for each} are numbered after them
 * @param check as it ran, with its table and its columns' defaults
 * @param name the check's name, or for a group the inner check's, as in {@code Total [USD]}
 * @param segment empty, except for a group or a stage, where it equals {@code name}
 * @param value always finite. Null if there is none, as for a schema check, an error, or NaN (which fails)
 * @param threshold for people to read, such as {@code < 5}
 * @param reason why it is an error or skipped, or what a verdict's value does not show; else empty
 * @param failure set exactly when the state is {@link State#ERROR}
 * @param diagnostics under Soda's names. Each value is a String, a finite Number, or a List or Map of such
 * @param statements the SQL that gave the value. Checks that share a statement share the String
 * @param failingRowsSql a query for all the rows at fault, or empty for a check that has no such rows
 * @param measurement what a check that {@link Check#needsHistory needs history} read, for {@code history.Judge}
 * @param detail a stage's counts, or the arrivals behind a lateness metric; else empty
 */
public record Outcome(
        int index,
        Check check,
        String name,
        String segment,
        State state,
        @Nullable Double value,
        String threshold,
        String reason,
        SourceException.@Nullable Kind failure,
        Map<String, Object> diagnostics,
        List<String> statements,
        String failingRowsSql,
        @Nullable Measurement measurement,
        ResultDetail detail) {
    /** A verdict, or why there is none. */
    public enum State {
        PASS,
        WARN,
        FAIL,
        ERROR,
        /** There was nothing to judge, such as the maximum of no rows. Never counts as a pass. */
        SKIPPED
    }

    public Outcome {
        diagnostics = Collections.unmodifiableMap(new LinkedHashMap<>(diagnostics));
        statements = List.copyOf(statements);
    }

    /** An outcome with no measurement and no detail. */
    public Outcome(
            int index,
            Check check,
            String name,
            String segment,
            State state,
            @Nullable Double value,
            String threshold,
            String reason,
            SourceException.@Nullable Kind failure,
            Map<String, Object> diagnostics,
            List<String> statements,
            String failingRowsSql) {
        this(
                index,
                check,
                name,
                segment,
                state,
                value,
                threshold,
                reason,
                failure,
                diagnostics,
                statements,
                failingRowsSql,
                null,
                ResultDetail.getDefaultInstance());
    }

    /** Whether the source was unreachable, as opposed to the check being broken, so that a later try may work. */
    public boolean isRetryable() {
        return failure == SourceException.Kind.UNREACHABLE;
    }
}
