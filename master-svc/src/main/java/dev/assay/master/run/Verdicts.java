package dev.assay.master.run;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.run.RunOutcomes.Finding;
import dev.assay.v1.Result;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.RunGateResponse.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The gate's rule. A pass needs evidence: a result for every task that was queued, and a pass among them. */
final class Verdicts {
    private static final List<Result.State> STATES =
            List.of(Result.State.ERROR, Result.State.FAIL, Result.State.WARN, Result.State.SKIPPED, Result.State.PASS);

    private Verdicts() {}

    static Comparator<Result.State> worstFirst() {
        return Comparator.comparingInt(STATES::indexOf);
    }

    /** {@code queued} with its verdict and the reason for it. */
    static RunGateResponse.Builder judge(
            RunGateResponse queued, int openTasks, List<Finding> findings, List<Long> runsLackingRows) {
        Map<Result.State, Long> counts =
                findings.stream().collect(Collectors.groupingBy(Finding::state, Collectors.counting()));
        RunGateResponse.Builder reply = queued.toBuilder().setResultCount(findings.size());
        String ofAll = " of " + queued.getTaskCount() + " tasks ";
        if (openTasks > 0) {
            return reply.setVerdict(Verdict.TIMED_OUT)
                    .setReason(openTasks + ofAll + "had not ended when the time was up");
        }
        long unanswered = queued.getTaskCount()
                - findings.stream().map(Finding::taskId).distinct().count();
        if (unanswered > 0) {
            return reply.setVerdict(Verdict.CANCELED)
                    .setReason(unanswered + ofAll + "have no result: they were canceled or deleted");
        }
        String summary = STATES.stream()
                .filter(counts::containsKey)
                .map(state -> counts.get(state) + " " + state.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        // Most checks pass on no rows, so a load that never happened would get through.
        String empty = queued.getRunsList().stream()
                .filter(run -> runsLackingRows.contains(run.getId()))
                .map(run -> "; the partition that starts at " + Times.instant(run.getExecutionDate()) + " has no rows")
                .collect(Collectors.joining());
        return reply.setVerdict(worst(counts, !empty.isEmpty())).setReason(summary + empty);
    }

    private static Verdict worst(Map<Result.State, Long> counts, boolean lacksRows) {
        if (counts.containsKey(Result.State.ERROR) || !STATES.containsAll(counts.keySet())) {
            return Verdict.ERROR;
        }
        if (counts.containsKey(Result.State.FAIL) || lacksRows) {
            return Verdict.FAIL;
        }
        if (counts.containsKey(Result.State.WARN)) {
            return Verdict.WARN;
        }
        return counts.containsKey(Result.State.PASS) ? Verdict.PASS : Verdict.NOTHING_JUDGED;
    }
}
