package dev.assay.worker.job;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.engine.scan.Outcome;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sorts a scan's outcomes into tasks that are settled and tasks that an unreachable source leaves for another try. */
final class Verdicts {
    /** All the results of one task. */
    record Settled(TaskDefinition task, List<Result> results) {}

    private final JobChecks checks;
    private final BitSet heard = new BitSet();
    private @Nullable String unreachable;

    Verdicts(JobChecks checks) {
        this.checks = checks;
    }

    /** The tasks that are settled before the scan, since they do not parse. */
    List<Settled> broken() {
        return checks.broken().stream()
                .map(broken -> new Settled(broken.task(), List.of(Results.unreadable(broken))))
                .toList();
    }

    List<Settled> settle(List<Outcome> outcomes) {
        List<Settled> settled = new ArrayList<>();
        outcomes.stream()
                .collect(groupingBy(Outcome::index, TreeMap::new, toList()))
                .forEach((index, segments) -> {
                    heard.set(index);
                    List<Outcome> away =
                            segments.stream().filter(Outcome::isRetryable).toList();
                    if (away.isEmpty()) {
                        TaskDefinition task = checks.parsed().get(index).task();
                        settled.add(new Settled(task, Results.of(task, segments, checks)));
                    } else {
                        unreachable = away.get(0).reason();
                    }
                });
        return settled;
    }

    boolean hasHeardAll() {
        return heard.cardinality() == checks.parsed().size();
    }

    ReportRequest end() {
        return unreachable == null
                ? Execution.FINISHED
                : Failures.end(Problem.newBuilder()
                        .setReason(Problem.Reason.SOURCE_UNREACHABLE)
                        .setMessage(unreachable)
                        .build());
    }
}
