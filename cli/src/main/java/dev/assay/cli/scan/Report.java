package dev.assay.cli.scan;

import dev.assay.cli.Assay;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Durations;
import dev.assay.engine.scan.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A finished scan, as the summary and the result files tell it. */
record Report(
        String source,
        String definitionName,
        Instant dataTime,
        Instant start,
        Instant end,
        Findings findings,
        Log log) {
    long count(Outcome.State state) {
        return findings.outcomes().stream()
                .filter(outcome -> outcome.state() == state)
                .count();
    }

    long errorCount() {
        return count(Outcome.State.ERROR)
                + log.lines().stream()
                        .filter(line -> line.level() == Log.Level.ERROR)
                        .count();
    }

    int exitCode() {
        if (errorCount() > 0) {
            return Assay.ERROR;
        }
        if (count(Outcome.State.FAIL) > 0) {
            return 2;
        }
        return count(Outcome.State.WARN) > 0 ? 1 : 0;
    }

    /** The outcomes under a title for each dataset. */
    Map<String, List<Outcome>> byDataset() {
        Map<String, List<Outcome>> groups = new LinkedHashMap<>();
        for (Outcome outcome : findings.outcomes()) {
            Dataset dataset = outcome.check().dataset();
            Dataset.Filter filter = dataset == null ? null : dataset.filter();
            String title = dataset == null
                    ? source
                    : dataset.table().label() + (filter == null ? "" : " [" + filter.name() + "]");
            groups.computeIfAbsent(title, key -> new ArrayList<>()).add(outcome);
        }
        return groups;
    }

    /** The value for people to read, or empty. */
    static String value(Outcome outcome) {
        Double value = outcome.value();
        if (value == null) {
            return "";
        }
        Assertion assertion = outcome.check().assertion();
        boolean isDuration = assertion instanceof Assertion.Freshness
                || (assertion instanceof Assertion.Measure measure
                        && measure.metric().isDuration());
        return isDuration ? Durations.ofMillis(value) : Condition.number(value);
    }

    /** Why a check has no verdict, with its place. */
    static String problem(Outcome outcome) {
        return outcome.check().location() + ": " + outcome.name() + ": " + outcome.reason();
    }
}
