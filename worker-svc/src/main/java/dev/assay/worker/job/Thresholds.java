package dev.assay.worker.job;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Threshold;
import java.util.Optional;

/**
 * Finds the threshold that a chart can draw across a check's values, if the check has one.
 *
 * @param text the outcome's threshold, which tells the inner checks of a {@code group by} apart
 */
record Thresholds(String text) implements Assertion.Visitor<Optional<Threshold>> {
    @Override
    public Optional<Threshold> measure(Assertion.Measure measure) {
        return Optional.of(measure.threshold());
    }

    @Override
    public Optional<Threshold> freshness(Assertion.Freshness freshness) {
        return Optional.of(freshness.threshold());
    }

    @Override
    public Optional<Threshold> reference(Assertion.Reference reference) {
        return Optional.of(reference.threshold());
    }

    @Override
    public Optional<Threshold> comparison(Assertion.Comparison comparison) {
        return Optional.empty();
    }

    @Override
    public Optional<Threshold> schema(Assertion.Schema schema) {
        return Optional.empty();
    }

    @Override
    public Optional<Threshold> failedRows(Assertion.FailedRows failedRows) {
        return Optional.of(failedRows.threshold());
    }

    @Override
    public Optional<Threshold> failedRowsQuery(Assertion.FailedRowsQuery failedRowsQuery) {
        return Optional.of(failedRowsQuery.threshold());
    }

    @Override
    public Optional<Threshold> groupBy(Assertion.GroupBy groupBy) {
        return groupBy.checks().stream()
                .map(Assertion.GroupBy.Inner::threshold)
                .filter(threshold -> threshold.text().equals(text))
                .findFirst();
    }

    @Override
    public Optional<Threshold> groupEvolution(Assertion.GroupEvolution groupEvolution) {
        return Optional.empty();
    }
}
