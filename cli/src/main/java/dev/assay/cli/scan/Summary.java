package dev.assay.cli.scan;

import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Sample;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Prints a scan's verdicts for people. */
final class Summary {
    private static final String DETAIL = " ".repeat(9);

    private Summary() {}

    static void print(Report report, PrintWriter out) {
        report.byDataset().forEach((title, outcomes) -> {
            out.println(TextLayout.oneLine(title));
            List<String> lines =
                    TextLayout.align(outcomes.stream().map(Summary::row).toList());
            for (int index = 0; index < lines.size(); index++) {
                out.println("  " + lines.get(index));
                details(outcomes.get(index), report.findings(), out);
            }
            out.println();
        });
        long milliseconds = Duration.between(report.start(), report.end()).toMillis();
        out.println(report.count(Outcome.State.PASS) + " passed, "
                + report.count(Outcome.State.WARN) + " warned, "
                + report.count(Outcome.State.FAIL) + " failed, "
                + report.count(Outcome.State.SKIPPED) + " skipped, "
                + TextLayout.count(report.errorCount(), "error") + " ("
                + TextLayout.count(report.findings().statements().size(), "statement") + ", " + milliseconds + " ms)");
    }

    private static List<String> row(Outcome outcome) {
        String state = outcome.state() == Outcome.State.SKIPPED
                ? "SKIP"
                : outcome.state().name();
        boolean tripped = outcome.state() == Outcome.State.WARN || outcome.state() == Outcome.State.FAIL;
        // A default name already shows the threshold.
        boolean named =
                outcome.check().labels().name() != null || !outcome.segment().isEmpty();
        String threshold = tripped && named && !outcome.threshold().isEmpty() ? "(" + outcome.threshold() + ")" : "";
        return List.of(state + " ".repeat(5 - state.length()), outcome.name(), Report.value(outcome), threshold);
    }

    private static void details(Outcome outcome, Findings findings, PrintWriter out) {
        String place = outcome.state() == Outcome.State.ERROR ? outcome.check().location() + ": " : "";
        if (!outcome.reason().isEmpty()) {
            TextLayout.indented(out, DETAIL, place + outcome.reason());
        }
        findings.sample(outcome).ifPresent(sample -> {
            table(sample).forEach(line -> out.println(DETAIL + line));
            if (sample.truncated() && !outcome.failingRowsSql().isEmpty()) {
                TextLayout.indented(out, DETAIL, "All rows: " + outcome.failingRowsSql());
            }
        });
    }

    private static List<String> table(Sample sample) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(sample.columns());
        sample.rows()
                .forEach(row -> rows.add(row.stream()
                        .map(value -> Objects.toString(value, "NULL"))
                        .toList()));
        return TextLayout.align(rows);
    }
}
