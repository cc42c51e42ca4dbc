package dev.assay.metadata.result;

import dev.assay.v1.Result.State;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What the states of results mean for alerts and statuses. */
public final class ResultStates {
    public static final Set<State> FAILING = Set.of(State.WARN, State.FAIL, State.ERROR);
    private static final List<State> WORST_LAST =
            List.of(State.SKIPPED, State.PASS, State.WARN, State.ERROR, State.FAIL);

    private ResultStates() {}

    /** There must be a result. */
    public static ResultRow worst(List<ResultRow> results) {
        return Collections.max(results, Comparator.comparing(result -> WORST_LAST.indexOf(result.state)));
    }
}
