package dev.assay.engine.scan;

import dev.assay.engine.check.Suite;
import dev.assay.engine.source.Cancellation;
import dev.assay.engine.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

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
        throw new UnsupportedOperationException();
    }

    /** Runs every check, and returns the outcomes in the order of the checks. */
    public List<Outcome> run() {
        List<Outcome> outcomes = new ArrayList<>();
        run(outcomes::addAll);
        return outcomes.stream().sorted(Comparator.comparingInt(Outcome::index)).toList();
    }

    /** The statements that {@link #run} would send. Reads the catalog, and no table. */
    public Explanation explain() {
        throw new UnsupportedOperationException();
    }

    /** From any thread: ends the statements on the server and lets {@link #run} return. Unsettled checks get no outcome. */
    public void cancel() {
        cancellation.cancel();
    }
}
