package dev.assay.cli.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.assay.cli.CommandFailure;
import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.partition.ChangeSignal;
import dev.assay.engine.partition.Fingerprint;
import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Layout;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.engine.partition.Span;
import dev.assay.engine.partition.Witness;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceEngine;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Does a worker's part of a run and of a sweep on two indexed tables that differ only in their number of days. */
final class HistoryRace {
    private static final int SHORT_DAYS = 30;
    private static final int LONG_DAYS = 10 * SHORT_DAYS;
    private static final int LOOKBACK = 14;
    private static final int WARM_UP_RUNS = 5;
    private static final Instant NOW = Instant.parse("2026-03-01T06:00:00Z");
    private static final Grid GRID = new Grid(Grid.Grain.DAY, ZoneOffset.UTC);
    private static final List<String> CHECKS = List.of(
            "missing_count(email) = 0",
            "duplicate_count(id) = 0",
            "avg(amount) between 0 and 1000",
            "max_length(email) < 100");

    private final BenchDatabase database;
    private final int rows;

    HistoryRace(BenchDatabase database, int rows) {
        this.database = database;
        this.rows = rows;
    }

    void run(int runs, PrintWriter out) throws SQLException {
        Layout brief = load(SHORT_DAYS);
        Layout lengthy = load(LONG_DAYS);
        try (Source source = new Source(database.settings())) {
            out.printf(
                    Locale.ROOT,
                    "%s, %d rows a day, median of %d runs%n%-22s%12s%12s%8s%n",
                    new Catalog(source.session()).testConnection().version(),
                    rows,
                    runs,
                    "",
                    SHORT_DAYS + " days",
                    LONG_DAYS + " days",
                    "ratio");
            race("check one partition", layout -> check(source, layout), brief, lengthy, runs, out);
            race("sweep " + LOOKBACK + " partitions", layout -> sweep(source, layout), brief, lengthy, runs, out);
        }
    }

    // In turns, so that a busy spell of the machine slows both alike.
    private static void race(
            String name, Consumer<Layout> work, Layout brief, Layout lengthy, int runs, PrintWriter out) {
        List<Double> briefTimes = new ArrayList<>();
        List<Double> lengthyTimes = new ArrayList<>();
        for (int run = 0; run < WARM_UP_RUNS + runs; run++) {
            briefTimes.add(millis(work, brief));
            lengthyTimes.add(millis(work, lengthy));
        }
        double one = median(briefTimes);
        double other = median(lengthyTimes);
        out.printf(Locale.ROOT, "%-22s%9.1f ms%9.1f ms%8.2f%n", name, one, other, other / one);
        out.flush();
    }

    private void check(Source source, Layout layout) {
        Span day = GRID.before(GRID.holding(NOW));
        Variables variables = Variables.forRun(day.start(), day.end(), NOW, ZoneOffset.UTC);
        List<Check> checks = Stream.concat(Stream.of("row_count = " + rows), CHECKS.stream())
                .map(text -> StoredCheck.parse(text, layout.database(), layout.table(), variables))
                .toList();
        Witness witness = new Witness(ChangeSignal.of(source.session(), layout), day);
        ScanOptions options =
                ScanOptions.DEFAULT.withDatabase(layout.database()).withPartition(new PartitionScope(layout, day));
        List<Outcome> outcomes = new Scan(Suite.of(checks), Map.of("bench", source), "bench", options).run();
        if (!witness.isSteady() || outcomes.stream().anyMatch(outcome -> outcome.state() != Outcome.State.PASS)) {
            throw new CommandFailure("the checks of " + layout.table() + " did not all pass");
        }
    }

    // All older days are watched, as they are once a dataset has been monitored for that long.
    private void sweep(Source source, Layout layout) {
        Map<Span, Fingerprint> known = GRID.lastWhole(LONG_DAYS, NOW).stream()
                .collect(toMap(day -> day, day -> new Fingerprint(rows, day.end(), "", "")));
        ChangeSignal.Survey survey = ChangeSignal.of(source.session(), layout)
                .sweep(new ChangeSignal.Question(GRID.lastWhole(LOOKBACK, NOW), known, "", NOW));
        if (survey.found().values().stream().mapToLong(Fingerprint::rows).sum() != (long) LOOKBACK * rows) {
            throw new CommandFailure("the sweep of " + layout.table() + " did not read just the lookback");
        }
    }

    private Layout load(int days) throws SQLException {
        String table = "orders_" + days;
        boolean isMySql = database.settings().engine() == SourceEngine.MYSQL;
        String digits = IntStream.range(0, 10)
                .mapToObj(digit -> "SELECT " + digit + " AS d")
                .collect(joining(" UNION ALL ", "(", ")"));
        List<String> statements = new ArrayList<>(List.of(
                """
                CREATE TABLE numbers_%1$s AS SELECT a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d AS n
                FROM %2$s a, %2$s b, %2$s c, %2$s e, %2$s f""".formatted(table, digits),
                "DELETE FROM numbers_%s WHERE n >= %s".formatted(table, rows),
                "CREATE TABLE %s (id BIGINT PRIMARY KEY, order_date DATE, loaded_at %s, email VARCHAR(60), amount INT)"
                        .formatted(table, isMySql ? "DATETIME" : "TIMESTAMP")));
        for (Span day : GRID.lastWhole(days, NOW)) {
            statements.add("""
                    INSERT INTO %1$s SELECT %2$s + n, DATE '%3$s', TIMESTAMP '%3$s 23:00:00', CONCAT(n, '@example.com'), MOD(n, 500)
                    FROM numbers_%1$s ORDER BY n""".formatted(table, day.start().toEpochMilli(), GRID.name(day)));
        }
        statements.add("CREATE INDEX %1$s_date ON %1$s (order_date)".formatted(table));
        statements.add("CREATE INDEX %1$s_loaded ON %1$s (loaded_at)".formatted(table));
        statements.add((isMySql ? "ANALYZE TABLE " : "VACUUM ANALYZE ") + table);
        database.execute(statements);
        return new Layout(database.settings().database(), table, "order_date", GRID, "", ZoneOffset.UTC, "loaded_at");
    }

    private static double millis(Consumer<Layout> work, Layout layout) {
        long start = System.nanoTime();
        work.accept(layout);
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(List<Double> withWarmUp) {
        List<Double> times = withWarmUp.stream().skip(WARM_UP_RUNS).sorted().toList();
        return times.get(times.size() / 2);
    }
}
