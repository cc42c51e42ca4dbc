package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;

/** A unit of a scan's work: one statement, which answers some probes. */
interface Step {
    List<? extends Probe> probes();

    /** The probe that must be answered before this step can start, if any. */
    default Optional<Probe> after() {
        return Optional.empty();
    }

    Explanation.Statement describe(List<Check> checks);

    /** Writes its probes' answers. If it throws, those left without one fail for that reason. */
    void run(Answers answers, ExecutorService threads);

    /** The steps that answer all the checks' probes, each once, in an order that is the same every time. */
    static List<Step> of(List<PlannedCheck> checks) {
        Map<Probe.Scope, Set<List<Probe.Aggregate>>> fused = new LinkedHashMap<>();
        Map<Probe, Step> separate = new LinkedHashMap<>();
        for (PlannedCheck check : checks) {
            Map<Probe.Scope, List<Probe.Aggregate>> own = new LinkedHashMap<>();
            for (Probe probe : check.evaluation().probes()) {
                if (probe instanceof Probe.Aggregate aggregate) {
                    own.computeIfAbsent(aggregate.scope(), scope -> new ArrayList<>())
                            .add(aggregate);
                } else if (probe instanceof Probe.Query query) {
                    separate.putIfAbsent(probe, new QueryStep(query));
                } else if (probe instanceof Probe.Ranked ranked) {
                    separate.putIfAbsent(probe, new RankStep(ranked));
                }
            }
            own.forEach((scope, together) ->
                    fused.computeIfAbsent(scope, any -> new LinkedHashSet<>()).add(together));
        }
        List<Step> steps = new ArrayList<>();
        fused.forEach((scope, aggregates) -> steps.addAll(FusedStep.fuse(scope, aggregates)));
        steps.addAll(separate.values());
        return steps;
    }
}
