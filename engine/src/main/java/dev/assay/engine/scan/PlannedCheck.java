package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import dev.assay.engine.source.SourceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check, bound to the catalog.
 *
 * @param table null for a check that has none, or whose table was not found
 */
record PlannedCheck(int index, Check check, @Nullable BoundTable table, Evaluation evaluation) {
    /** Once every probe has its answer or its failure. */
    List<Outcome> outcomes(Answers answers) {
        List<String> statements = evaluation.probes().stream()
                .map(answers::sql)
                .filter(sql -> !sql.isEmpty())
                .distinct()
                .toList();
        try {
            evaluation.probes().stream().filter(Probe::isRequired).forEach(answers::require);
            return evaluation.judge().apply(answers).stream()
                    .map(finding -> outcome(finding, null, statements))
                    .toList();
        } catch (RuntimeException e) {
            SourceException failure = BrokenCheck.from(e);
            Finding error = Finding.withoutValue(Outcome.State.ERROR, failure.getMessage());
            return List.of(outcome(error, failure.kind(), statements));
        }
    }

    /** The same check, with the failing rows of one of its segments. */
    PlannedCheck inSegment(String segment) {
        FailingRows own = evaluation.failingRowsBySegment().get(segment);
        return own == null
                ? this
                : new PlannedCheck(index, check, table, new Evaluation(evaluation.probes(), evaluation.judge(), own));
    }

    private Outcome outcome(Finding finding, SourceException.@Nullable Kind failure, List<String> statements) {
        boolean whole = finding.segment().isEmpty();
        FailingRows failingRows = inSegment(finding.segment()).evaluation().failingRows();
        return new Outcome(
                index,
                check,
                whole ? check.name() : finding.segment(),
                finding.segment(),
                finding.state(),
                finding.value(),
                whole ? check.thresholdText() : finding.threshold(),
                finding.reason(),
                failure,
                finding.diagnostics(),
                statements,
                failingRows == null ? "" : failingRows.sql(),
                finding.measurement(),
                finding.detail());
    }
}
