package dev.assay.engine.scan;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Verdict;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans cross checks. Each side joins the scan of its own table, in its own source. */
final class Comparisons {
    private Comparisons() {}

    static Evaluation of(Assertion.Comparison check, Rows rows, Rows otherRows) {
        Measurement own = Measurements.of(check.metric(), rows);
        Measurement other = Measurements.of(check.otherMetric(), otherRows);
        return Evaluation.single(
                Stream.concat(own.probes().stream(), other.probes().stream()).toList(),
                answers ->
                        judge(check, own.reader().read(answers), other.reader().read(answers)));
    }

    private static Finding judge(Assertion.Comparison check, @Nullable Number own, @Nullable Number other) {
        if (own == null && other == null) {
            return Finding.skipped("There is no value to judge on either side");
        }
        String sides = "%s here, %s in %s"
                .formatted(text(own), text(other), check.other().text());
        if (!(own instanceof BigDecimal left)
                || !(other instanceof BigDecimal right)
                || !Double.isFinite(Math.abs(left.doubleValue()) + Math.abs(right.doubleValue()))) {
            return Finding.of(Verdict.FAIL, null, sides, Map.of());
        }
        Map<String, Object> diagnostics = new LinkedHashMap<>();
        if (check.metric() instanceof Metric.RowCount) {
            diagnostics.put("rowCount", left.longValue());
            diagnostics.put("otherRowCount", right.longValue());
        } else {
            diagnostics.put("thisValue", left.doubleValue());
            diagnostics.put("otherValue", right.doubleValue());
        }
        BigDecimal difference = left.subtract(right);
        // Two large sums can differ by less than a double shows.
        Verdict verdict = check.tolerance().amount() == 0 && difference.signum() != 0
                ? Verdict.FAIL
                : check.tolerance().judge(left.doubleValue(), right.doubleValue());
        return Finding.of(verdict, difference.doubleValue(), sides, diagnostics);
    }

    private static String text(@Nullable Number number) {
        if (number instanceof BigDecimal exact) {
            return exact.stripTrailingZeros().toPlainString();
        }
        return number == null ? "No value" : number.toString();
    }
}
