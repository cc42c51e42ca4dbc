package dev.assay.cli.scan;

import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Sample;
import dev.assay.engine.scan.ScanListener;
import dev.assay.engine.scan.StatementRun;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what a scan reports, and prints each statement as it ends. */
final class Findings implements ScanListener {
    private record SampleKey(int index, String segment) {}

    private final SamplerSettings sampler;
    private final @Nullable PrintWriter verbose;
    private final List<Outcome> outcomes = new ArrayList<>();
    private final List<StatementRun> statements = new ArrayList<>();
    private final Map<SampleKey, Sample> samples = new HashMap<>();

    Findings(SamplerSettings sampler, @Nullable PrintWriter verbose) {
        this.sampler = sampler;
        this.verbose = verbose;
    }

    @Override
    public void onOutcomes(List<Outcome> settled) {
        outcomes.addAll(settled);
    }

    // The engine masks whole names; a pattern can be matched only now that the columns are known.
    @Override
    public void onSample(Outcome outcome, Sample sample) {
        List<Boolean> masked = sample.columns().stream().map(sampler::masks).toList();
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (List<@Nullable String> row : sample.rows()) {
            List<@Nullable String> shown = new ArrayList<>(row);
            IntStream.range(0, row.size()).filter(masked::get).forEach(column -> shown.set(column, Sample.MASK));
            rows.add(shown);
        }
        samples.put(
                new SampleKey(outcome.index(), outcome.segment()),
                new Sample(sample.columns(), rows, sample.truncated()));
    }

    @Override
    public void onStatement(StatementRun statement) {
        statements.add(statement);
        if (verbose != null) {
            String table = statement.table().isEmpty() ? "" : " of " + statement.table();
            verbose.println(TextLayout.oneLine("-- " + statement.purpose() + table + " in " + statement.source() + ": "
                    + statement.duration().toMillis() + " ms"));
            TextLayout.indented(verbose, "", statement.sql() + ";");
            verbose.println();
        }
    }

    /** In the order of the checks. */
    List<Outcome> outcomes() {
        return outcomes.stream().sorted(Comparator.comparingInt(Outcome::index)).toList();
    }

    List<StatementRun> statements() {
        return List.copyOf(statements);
    }

    Optional<Sample> sample(Outcome outcome) {
        return Optional.ofNullable(samples.get(new SampleKey(outcome.index(), outcome.segment())));
    }
}
