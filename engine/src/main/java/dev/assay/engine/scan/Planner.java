package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.TableName;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.guard.SqlSyntax;
import dev.assay.engine.source.SourceException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds checks to the catalog and says what each needs. A check that cannot be planned carries its own failure. */
final class Planner {
    private final Map<String, Tables> sources = new HashMap<>();
    private final Tables own;
    private final References references = new References();

    Planner(Collection<Target> targets, String ownName) {
        targets.forEach(target -> sources.put(target.name(), new Tables(target)));
        own = requireNonNull(sources.get(ownName));
    }

    List<PlannedCheck> plan(Suite suite) {
        List<Check> checks = new ArrayList<>(suite.configuredChecks());
        Map<Integer, SourceException> unexpanded = new HashMap<>();
        for (ForEach section : suite.forEach()) {
            try {
                own.namesInDefaultDatabase().stream()
                        .filter(table -> section.matches(own.target().name(), table))
                        .forEach(table -> checks.addAll(suite.expand(section, table)));
            } catch (RuntimeException e) {
                for (Check check : section.checks()) {
                    unexpanded.put(checks.size(), BrokenCheck.from(e));
                    checks.add(check);
                }
            }
        }
        own.prefetch(tableNames(checks));
        List<PlannedCheck> planned = new ArrayList<>();
        for (Check check : checks) {
            SourceException failure = unexpanded.get(planned.size());
            planned.add(
                    failure == null
                            ? plan(planned.size(), check)
                            : new PlannedCheck(planned.size(), check, null, Evaluation.failed(failure)));
        }
        return planned;
    }

    private static Set<TableName> tableNames(List<Check> checks) {
        Set<TableName> names = new LinkedHashSet<>();
        for (Check check : checks) {
            if (check.dataset() != null) {
                names.add(check.dataset().table());
            }
            if (check.assertion() instanceof Assertion.Reference reference) {
                names.add(reference.otherTable());
            }
        }
        return names;
    }

    private PlannedCheck plan(int index, Check check) {
        try {
            Evaluation evaluation = check.assertion().accept(new Binder(check));
            String query = check.sampling().query();
            if (query != null) {
                FailingRows rows = new FailingRows.OfQuery(
                        SqlGuard.query(query, own.target().syntax()));
                evaluation = new Evaluation(evaluation.probes(), evaluation.judge(), rows);
            }
            BoundTable table = check.dataset() == null
                    ? null
                    : own.lookUp(check.dataset().table()).orElse(null);
            if (table != null
                    && (evaluation.failingRows() instanceof FailingRows.OfTable
                            || !evaluation.failingRowsBySegment().isEmpty())) {
                // An unknown sample column is an error now, not a surprise on the day the check fails.
                check.sampling().columns().forEach(table::column);
            }
            return new PlannedCheck(index, check, table, evaluation);
        } catch (RuntimeException e) {
            return new PlannedCheck(index, check, null, Evaluation.failed(BrokenCheck.from(e)));
        }
    }

    private final class Binder implements Assertion.Visitor<Evaluation> {
        private final Check check;

        Binder(Check check) {
            this.check = check;
        }

        @Override
        public Evaluation measure(Assertion.Measure measure) {
            Metric metric = measure.metric();
            Threshold threshold = measure.threshold();
            if (metric instanceof Metric.Age age) {
                return Ages.of(age, threshold, rows());
            }
            if (metric instanceof Metric.Lateness lateness) {
                LateRows late = new LateRows(lateness, rows());
                return late.withArrivals(Evaluation.of(late.measurement(), threshold));
            }
            Measurement measurement = metric instanceof Metric.Query query
                    ? Measurements.query(query, own.target(), threshold.needsHistory())
                    : Measurements.of(metric, rows());
            // A day without sales is a drop to zero, not a day with nothing to judge.
            boolean isTotal =
                    metric instanceof Metric.Aggregate aggregate && aggregate.kind() == Metric.Aggregate.Kind.SUM;
            return Evaluation.of(isTotal && threshold.needsHistory() ? measurement.orZero() : measurement, threshold);
        }

        @Override
        public Evaluation freshness(Assertion.Freshness freshness) {
            return Ages.of(freshness.metric(), freshness.threshold(), rows());
        }

        @Override
        public Evaluation reference(Assertion.Reference reference) {
            Measurement measurement = references.measure(reference, rows(), own.resolve(reference.otherTable()));
            return Evaluation.of(measurement, reference.threshold());
        }

        @Override
        public Evaluation comparison(Assertion.Comparison comparison) {
            Tables other = comparison.otherSource() == null ? own : sources.get(comparison.otherSource());
            if (other == null) {
                throw BrokenCheck.because("There is no data source named " + comparison.otherSource());
            }
            return Comparisons.of(comparison, rows(), PartitionRows.compared(rows(other, comparison.other())));
        }

        @Override
        public Evaluation schema(Assertion.Schema schema) {
            BoundTable table = own.resolve(dataset().table());
            return Evaluation.single(List.of(), answers -> {
                Finding finding = SchemaJudge.judge(schema, table);
                return check.needsHistory() ? finding.awaitingHistory(SchemaJudge.columns(table)) : finding;
            });
        }

        @Override
        public Evaluation failedRows(Assertion.FailedRows failedRows) {
            Rows rows = rows();
            String condition =
                    SqlGuard.expression(failedRows.condition(), own.target().syntax());
            return Evaluation.of(
                    Measurement.of(rows.count(condition), rows.failing(condition)), failedRows.threshold());
        }

        @Override
        public Evaluation failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
            String query = SqlGuard.query(failedRows.query(), own.target().syntax());
            Probe count = new Probe.Query(own.target(), "query", "", query, Probe.Shape.ROW_COUNT, 1);
            return Evaluation.of(Measurement.of(count, new FailingRows.OfQuery(query)), failedRows.threshold());
        }

        @Override
        public Evaluation groupBy(Assertion.GroupBy groupBy) {
            return Groups.groupBy(groupBy, check.needsHistory(), own);
        }

        @Override
        public Evaluation groupEvolution(Assertion.GroupEvolution evolution) {
            return Groups.evolution(evolution, check.needsHistory(), own);
        }

        @Override
        public Evaluation funnel(Assertion.Funnel funnel) {
            return Funnels.of(funnel, rows());
        }

        private Dataset dataset() {
            if (check.dataset() == null) {
                throw BrokenCheck.because("This check needs a table: put it under 'checks for TABLE'");
            }
            return check.dataset();
        }

        private Rows rows() {
            return PartitionRows.own(rows(own, dataset()));
        }

        private Rows rows(Tables source, Dataset dataset) {
            SqlSyntax syntax = source.target().syntax();
            return new Rows(
                    source.resolve(dataset.table()),
                    dataset.filter() == null
                            ? ""
                            : SqlGuard.expression(dataset.filter().where(), syntax),
                    check.filter() == null ? "" : SqlGuard.expression(check.filter(), syntax));
        }
    }
}
