package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.source.Cancellation;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One execution of a suite of checks. */
public final class Scan {
    private final Suite suite;
    private final Map<String, Source> sources;
    private final String sourceName;
    private final ScanOptions options;
    private final Cancellation cancellation = new Cancellation();

    /**
     * Does nothing yet. The caller keeps the sources, and closes them.
     *
     * @param sources by name: the scan's own, and any that cross checks name
     * @param sourceName the one that the checks are about
     */
    public Scan(Suite suite, Map<String, Source> sources, String sourceName, ScanOptions options) {
        if (!sources.containsKey(sourceName)) {
            throw new IllegalArgumentException("There is no data source named " + sourceName);
        }
        this.suite = suite;
        this.sources = Map.copyOf(sources);
        this.sourceName = sourceName;
        this.options = options;
    }

    /**
     * Runs every check, and returns when all are reported. A broken check or an unreachable source gives outcomes
     * whose state is {@code ERROR}, not an exception.
     */
    public void run(ScanListener listener) {
        Execution execution = new Execution(listener, cancellation);
        Map<String, Target> targets = targets(execution::log);
        List<PlannedCheck> checks = new Planner(targets.values(), sourceName).plan(suite);
        int connections =
                targets.values().stream().mapToInt(Target::connections).sum();
        Sampler sampler = new Sampler(requireNonNull(targets.get(sourceName)), options);
        execution.run(checks, sampler, Math.min(connections, options.maxConnections()));
    }

    /** Runs every check, and returns the outcomes in the order of the checks. */
    public List<Outcome> run() {
        List<Outcome> outcomes = new ArrayList<>();
        run(outcomes::addAll);
        return outcomes.stream().sorted(Comparator.comparingInt(Outcome::index)).toList();
    }

    /** The statements that {@link #run} would send. Reads the catalog, and no table. */
    public Explanation explain() {
        List<PlannedCheck> checks = new Planner(targets(statement -> {}).values(), sourceName).plan(suite);
        Map<Probe, List<PlannedCheck>> waiting = new HashMap<>();
        List<Outcome> errors = new ArrayList<>();
        for (PlannedCheck check : checks) {
            List<Probe> probes = check.evaluation().probes();
            probes.forEach(probe ->
                    waiting.computeIfAbsent(probe, any -> new ArrayList<>()).add(check));
            if (probes.isEmpty()) {
                check.outcomes(new Answers()).stream()
                        .filter(outcome -> outcome.failure() != null)
                        .forEach(errors::add);
            }
        }
        List<Explanation.Statement> statements = new ArrayList<>();
        for (Step step : Step.of(checks)) {
            Map<Integer, Check> served = new TreeMap<>();
            for (Probe probe : step.probes()) {
                waiting.getOrDefault(probe, List.of()).forEach(check -> served.put(check.index(), check.check()));
            }
            statements.add(step.describe(List.copyOf(served.values())));
        }
        return new Explanation(statements, errors);
    }

    /** From any thread: ends the statements on the server and lets {@link #run} return. Unsettled checks get no outcome. */
    public void cancel() {
        cancellation.cancel();
    }

    private Map<String, Target> targets(Consumer<StatementRun> log) {
        Map<String, Target> targets = new HashMap<>();
        sources.forEach((name, source) -> {
            Session session = source.session(name.equals(sourceName) ? options.database() : "", cancellation);
            targets.put(name, new Target(name, session.inZone(options.zone()), options, log));
        });
        return targets;
    }
}
