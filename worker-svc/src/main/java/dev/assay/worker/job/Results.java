package dev.assay.worker.job;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.history.Gauge;
import dev.assay.engine.history.Judge;
import dev.assay.engine.history.Moves;
import dev.assay.engine.scan.Outcome;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Sample;
import dev.assay.v1.SampleCell;
import dev.assay.v1.SampleRow;
import dev.assay.v1.TaskDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The engine's outcomes, as the results that the master stores. */
final class Results {
    // At three bytes a character, two such texts, a check and a sample still fit in one report.
    private static final int MAX_SQL_LENGTH = 250_000;
    private static final int FRAMING_BYTES = 16;

    private Results() {}

    /** One task's results. They fit in one report, as they must to be stored in one transaction. */
    static List<Result> of(TaskDefinition task, List<Outcome> segments, JobChecks checks) {
        Outcome first = segments.get(0);
        List<Gauge> gauges = Gauge.of(first.check());
        List<Result> results = first.check().needsHistory() && first.state() != Outcome.State.ERROR
                ? judged(task, segments, checks)
                : segments.stream()
                        .map(outcome -> result(task, outcome, gauges))
                        .toList();
        if (first.check().assertion() instanceof Assertion.GroupBy) {
            results = Moves.largestFirst(results);
        }
        // Each group repeats the same long texts. Those that passed can spare them first.
        if (!fit(results)) {
            results = withoutTexts(results, result -> result.getState() == Result.State.PASS);
        }
        if (!fit(results)) {
            results = withoutTexts(results, result -> true);
        }
        String tooMany = "The results of %d groups exceed the limit of 2 MiB for one check. Use fewer groups";
        return fit(results)
                ? results
                : List.of(withoutValue(task, Result.State.ERROR, tooMany.formatted(results.size())));
    }

    static Result unreadable(JobChecks.Broken broken) {
        return withoutValue(broken.task(), Result.State.ERROR, broken.problem().toString());
    }

    static Sample sample(dev.assay.engine.scan.Sample sample) {
        Sample.Builder message = Sample.newBuilder().addAllColumns(sample.columns());
        for (List<@Nullable String> values : sample.rows()) {
            SampleRow.Builder row = message.addRowsBuilder();
            for (String value : values) {
                SampleCell.Builder cell = row.addCellsBuilder();
                if (value != null) {
                    cell.setText(value);
                }
            }
        }
        return message.build();
    }

    private static boolean fit(List<Result> results) {
        long bytes = results.stream()
                .mapToLong(result -> result.getSerializedSize() + FRAMING_BYTES)
                .sum();
        return bytes <= Answer.MAX_PART_BYTES;
    }

    private static List<Result> withoutTexts(List<Result> results, Predicate<Result> which) {
        return results.stream()
                .map(result -> which.test(result)
                        ? result.toBuilder()
                                .setDetail(result.getDetail().toBuilder()
                                        .clearSql()
                                        .clearFailedRowsSql()
                                        .clearCheckYml())
                                .build()
                        : result)
                .toList();
    }

    private static Result withoutValue(TaskDefinition task, Result.State state, String reason) {
        return Result.newBuilder()
                .setState(state)
                .setReason(reason)
                .setDetail(ResultDetail.newBuilder().setCheckYml(task.getCheckYml()))
                .build();
    }

    private static List<Result> judged(TaskDefinition task, List<Outcome> segments, JobChecks checks) {
        Map<String, Measurement> measured = new HashMap<>();
        segments.forEach(outcome -> Optional.ofNullable(outcome.measurement())
                .ifPresent(measurement -> measured.put(outcome.segment(), measurement)));
        Outcome any = segments.get(0);
        ResultDetail shared = detail(task, any);
        return new Judge(any.check(), checks.zone())
                .judge(checks.executionDate(), measured, task.getHistory()).stream()
                        .map(result -> result.toBuilder().mergeDetail(shared).build())
                        .toList();
    }

    private static Result result(TaskDefinition task, Outcome outcome, List<Gauge> gauges) {
        // Inner checks may share a name, and then differ in their thresholds.
        List<Gauge> alike = gauges.stream()
                .filter(gauge -> gauge.text().equals(outcome.threshold()))
                .toList();
        Result.Builder result = Gauge.find(alike, outcome.segment())
                .map(Gauge::result)
                .orElseGet(Result::newBuilder)
                .setSegment(outcome.segment())
                .setCheckAttribute(outcome.threshold())
                .setState(state(outcome.state()))
                .setReason(outcome.reason())
                .mergeDetail(detail(task, outcome));
        Optional.ofNullable(outcome.value()).ifPresent(result::setResultValue);
        return result.build();
    }

    private static ResultDetail detail(TaskDefinition task, Outcome outcome) {
        return outcome.detail().toBuilder()
                .setSql(sql(outcome.statements()))
                .setFailedRowsSql(sql(List.of(outcome.failingRowsSql())))
                .setCheckYml(task.getCheckYml())
                .build();
    }

    private static String sql(List<String> statements) {
        // A fused statement is not copied for each check that shares it.
        String sql = statements.size() == 1 ? statements.get(0) : String.join(";\n\n", statements);
        return sql.length() <= MAX_SQL_LENGTH ? sql : sql.substring(0, MAX_SQL_LENGTH) + "…";
    }

    private static Result.State state(Outcome.State state) {
        return switch (state) {
            case PASS -> Result.State.PASS;
            case WARN -> Result.State.WARN;
            case FAIL -> Result.State.FAIL;
            case ERROR -> Result.State.ERROR;
            case SKIPPED -> Result.State.SKIPPED;
        };
    }
}
