package dev.assay.engine.check;

import java.util.List;

/**
 * All that some SodaCL files say. What is to be run is {@link #configuredChecks}, and {@link #expand} for each table
 * that a {@link ForEach} matches.
 *
 * @param checks as written, without their columns' defaults
 */
public record Suite(List<Check> checks, List<ForEach> forEach, List<ColumnDefaults> defaults) {
    public Suite {
        checks = List.copyOf(checks);
        forEach = List.copyOf(forEach);
        defaults = List.copyOf(defaults);
    }

    public static Suite of(List<Check> checks) {
        return new Suite(checks, List.of(), List.of());
    }

    /** The checks outside {@code for each}, with their columns' defaults added. */
    public List<Check> configuredChecks() {
        return checks.stream().map(this::configure).toList();
    }

    /** The checks of a {@code for each} section for one table of the catalog, with its columns' defaults added. */
    public List<Check> expand(ForEach section, String table) {
        TableBinding binding = new TableBinding(section.variable(), table);
        return section.checks().stream().map(binding::bind).map(this::configure).toList();
    }

    private Check configure(Check check) {
        Dataset dataset = check.dataset();
        if (dataset == null || defaults.isEmpty()) {
            return check;
        }
        if (check.assertion() instanceof Assertion.Measure measure) {
            return check.withAssertion(
                    new Assertion.Measure(configure(measure.metric(), dataset), measure.threshold()));
        }
        if (check.assertion() instanceof Assertion.Comparison comparison) {
            Metric metric = configure(comparison.metric(), dataset);
            // Both sides must measure the same thing, so the other takes this side's rules.
            Metric other =
                    metric instanceof Metric.OfColumn own && comparison.otherMetric() instanceof Metric.OfColumn theirs
                            ? theirs.withRules(own.rules())
                            : comparison.otherMetric();
            return check.withAssertion(new Assertion.Comparison(
                    metric, other, comparison.other(), comparison.otherSource(), comparison.tolerance()));
        }
        return check;
    }

    private Metric configure(Metric metric, Dataset dataset) {
        if (!(metric instanceof Metric.OfColumn ofColumn)) {
            return metric;
        }
        ValueRules rules = ofColumn.rules();
        for (ColumnDefaults column : defaults) {
            if (column.column().resembles(ofColumn.column()) && column.table().resembles(dataset.table())) {
                rules = rules.withDefaults(column.rules());
            }
        }
        return ofColumn.withRules(rules);
    }
}
