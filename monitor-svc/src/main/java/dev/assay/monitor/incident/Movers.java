package dev.assay.monitor.incident;

import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import java.util.Comparator;
import java.util.List;

/** Ranks the failures of one task: the worst state first, and within it the segment that moved most. */
final class Movers {
    private static final List<Result.State> MILDEST_FIRST =
            List.of(Result.State.WARN, Result.State.ERROR, Result.State.FAIL);

    private Movers() {}

    static boolean isWorse(Result.State state, Result.State than) {
        return MILDEST_FIRST.indexOf(state) > MILDEST_FIRST.indexOf(than);
    }

    /** A worker reports a task's segments with those that moved most first, and they are stored in that order. */
    static List<ResultRow> rank(List<ResultRow> results) {
        return results.stream()
                .filter(result -> MILDEST_FIRST.contains(result.state))
                .sorted(Comparator.<ResultRow>comparingInt(result -> -MILDEST_FIRST.indexOf(result.state))
                        .thenComparingLong(result -> result.id))
                .toList();
    }
}
