package dev.assay.engine.check;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** What follows from a check's kind alone. */
record Traits(Dimension dimension, List<Identifier> columns, String threshold) {
    static final Assertion.Visitor<Traits> OF = new Assertion.Visitor<>() {
        @Override
        public Traits measure(Assertion.Measure measure) {
            Metric metric = measure.metric();
            return new Traits(
                    dimensionOf(metric),
                    metric.columns(),
                    measure.threshold().text(measure.threshold().spellingFor(metric)));
        }

        @Override
        public Traits freshness(Assertion.Freshness freshness) {
            Duration warn = freshness.warnAfter();
            Duration fail = freshness.failAfter();
            String failing = fail == null ? "" : (warn == null ? "< " : " fail when > ") + Durations.text(fail);
            String warning = warn == null ? "" : "warn when > " + Durations.text(warn);
            return new Traits(Dimension.TIMELINESS, List.of(freshness.column()), warning + failing);
        }

        @Override
        public Traits reference(Assertion.Reference reference) {
            return new Traits(
                    Dimension.CONSISTENCY,
                    reference.columns(),
                    reference.threshold().text());
        }

        @Override
        public Traits comparison(Assertion.Comparison comparison) {
            Tolerance tolerance = comparison.tolerance();
            String threshold = tolerance.amount() == 0 ? "= 0" : "within " + tolerance.text();
            return new Traits(Dimension.CONSISTENCY, comparison.metric().columns(), threshold);
        }

        @Override
        public Traits schema(Assertion.Schema schema) {
            return new Traits(Dimension.CONSISTENCY, List.of(), "");
        }

        @Override
        public Traits failedRows(Assertion.FailedRows failedRows) {
            return new Traits(
                    Dimension.ACCURACY, List.of(), failedRows.threshold().text());
        }

        @Override
        public Traits failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
            return new Traits(
                    Dimension.ACCURACY, List.of(), failedRows.threshold().text());
        }

        @Override
        public Traits groupBy(Assertion.GroupBy groupBy) {
            String thresholds = groupBy.checks().stream()
                    .map(inner -> inner.column() + " " + inner.threshold().text())
                    .collect(Collectors.joining("; "));
            return new Traits(Dimension.ACCURACY, List.of(), thresholds);
        }

        @Override
        public Traits groupEvolution(Assertion.GroupEvolution groupEvolution) {
            return new Traits(Dimension.COMPLETENESS, List.of(), "");
        }

        @Override
        public Traits funnel(Assertion.Funnel funnel) {
            String thresholds = funnel.stages().stream()
                    .filter(stage -> stage.threshold() != null)
                    .map(stage -> stage.name() + " " + stage.thresholdText())
                    .collect(Collectors.joining("; "));
            return new Traits(Dimension.COMPLETENESS, List.of(), thresholds);
        }
    };

    private static Dimension dimensionOf(Metric metric) {
        if (metric instanceof Metric.Lateness || metric instanceof Metric.Age) {
            return Dimension.TIMELINESS;
        }
        if (metric instanceof Metric.RowCount
                || (metric instanceof Metric.ValueCount count && count.kind() == Metric.ValueCount.Kind.MISSING)) {
            return Dimension.COMPLETENESS;
        }
        return metric instanceof Metric.Duplicates ? Dimension.CONSISTENCY : Dimension.ACCURACY;
    }
}
