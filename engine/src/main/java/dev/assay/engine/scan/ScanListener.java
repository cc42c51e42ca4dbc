package dev.assay.engine.scan;

import java.util.List;

/** Hears from a scan as it goes, on the thread that runs it. If a method throws, the scan stops and rethrows. */
@FunctionalInterface
public interface ScanListener {
    /** The checks that one part of the scan has settled. Each check comes once, with all its segments together. */
    void onOutcomes(List<Outcome> outcomes);

    /** Comes after every outcome, and only for one that warned or failed. */
    default void onSample(Outcome outcome, Sample sample) {}

    default void onStatement(StatementRun statement) {}
}
