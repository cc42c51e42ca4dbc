package dev.assay.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.assay.cli.CommandFailure;
import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanListener;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.scan.StatementRun;
import dev.assay.engine.sodacl.SodaClParser;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceSettings;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Times three ways to the same values, in turns, so that a change in the machine's load falls on all alike. */
final class EngineRace {
    // MySQL's AVG keeps four more decimal places than its input.
    private static final double TOLERANCE = 1e-4;

    private final SourceSettings settings;
    private final ParcelChecks checks;
    private final PrintWriter progress;

    /** {@code scans} counts passes over the large table; the key ranges of one pass count once. */
    private record Lap(double seconds, int statements, int scans, List<Double> values) {}

    EngineRace(SourceSettings settings, PrintWriter progress) {
        this.settings = settings;
        this.checks = new ParcelChecks(settings.engine());
        this.progress = progress;
    }

    void run(int rows, int runs, PrintWriter out) {
        Map<String, Supplier<Lap>> methods = new LinkedHashMap<>();
        methods.put("One statement per check", () -> plainSql(checks.onePerCheck()));
        methods.put("Hand-written SQL", () -> plainSql(checks.handWritten()));
        methods.put("Assay, one connection", () -> assay(1));
        methods.put("Assay, " + settings.maxConcurrency() + " connections", () -> assay(settings.maxConcurrency()));
        // Also warms the server's cache.
        List<Double> expected = plainSql(checks.handWritten()).values();
        Map<String, List<Lap>> laps = new LinkedHashMap<>();
        for (int run = 1; run <= runs; run++) {
            progress.println("Run " + run + " of " + runs);
            methods.forEach((name, method) -> {
                Lap lap = method.get();
                requireSame(name, lap.values(), expected);
                laps.computeIfAbsent(name, any -> new ArrayList<>()).add(lap);
            });
        }
        try (Source source = new Source(settings)) {
            String version = new Catalog(source.session()).testConnection().version();
            out.printf(
                    Locale.ROOT,
                    "%s, %,d rows, %d checks, median of %d. All values agree.%n%n",
                    version,
                    rows,
                    expected.size(),
                    runs);
        }
        double baseline = median(requireNonNull(laps.get("Hand-written SQL"))).seconds();
        out.printf("%-24s %9s %7s %11s %12s%n", "Method", "Seconds", "Ratio", "Statements", "Table scans");
        laps.forEach((name, all) -> {
            Lap lap = median(all);
            out.printf(
                    Locale.ROOT,
                    "%-24s %9.2f %7.2f %11d %12d%n",
                    name,
                    lap.seconds(),
                    lap.seconds() / baseline,
                    lap.statements(),
                    lap.scans());
        });
    }

    private Lap plainSql(List<String> statements) {
        long start = System.nanoTime();
        List<Double> values = new ArrayList<>();
        try (Source source = new Source(settings)) {
            for (String sql : statements) {
                values.addAll(source.session().query(sql, EngineRace::numbers).get(0));
            }
        }
        return new Lap(secondsSince(start), statements.size(), statements.size(), values);
    }

    /** From the text of the checks on, with a new pool and the catalog's look-ups. */
    private Lap assay(int connections) {
        long start = System.nanoTime();
        Suite suite = SodaClParser.parse(checks.sodaCl(), Variables.verbatim()).suite();
        Map<Integer, Double> values = new TreeMap<>();
        List<StatementRun> statements = new ArrayList<>();
        try (Source source = new Source(settings)) {
            Scan scan = new Scan(
                    suite, Map.of("bench", source), "bench", ScanOptions.DEFAULT.withMaxConnections(connections));
            scan.run(new ScanListener() {
                @Override
                public void onOutcomes(List<Outcome> outcomes) {
                    for (Outcome outcome : outcomes) {
                        if (outcome.value() == null) {
                            throw new CommandFailure(outcome.name() + " has no value: " + outcome.reason());
                        }
                        values.put(outcome.index(), outcome.value());
                    }
                }

                @Override
                public void onStatement(StatementRun statement) {
                    statements.add(statement);
                }
            });
            double seconds = secondsSince(start);
            return new Lap(
                    seconds, statements.size(), scan.explain().statements().size(), List.copyOf(values.values()));
        }
    }

    private static List<Double> numbers(ResultSet row) throws SQLException {
        List<Double> numbers = new ArrayList<>();
        for (int position = 1; position <= row.getMetaData().getColumnCount(); position++) {
            numbers.add(row.getDouble(position));
        }
        return numbers;
    }

    private static void requireSame(String method, List<Double> values, List<Double> expected) {
        boolean same = values.size() == expected.size()
                && IntStream.range(0, values.size())
                        .allMatch(index -> Math.abs(values.get(index) - expected.get(index)) <= TOLERANCE);
        if (!same) {
            throw new CommandFailure(method + " gave " + values + ", but the hand-written SQL gave " + expected);
        }
    }

    private static Lap median(List<Lap> laps) {
        return laps.stream()
                .sorted(Comparator.comparingDouble(Lap::seconds))
                .toList()
                .get(laps.size() / 2);
    }

    private static double secondsSince(long startNanos) {
        return (double) (System.nanoTime() - startNanos) / 1e9;
    }
}
