package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Suite;
import dev.assay.engine.sodacl.Parsed;
import dev.assay.engine.sodacl.SodaClParser;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A database on a real server, and a short way to scan it. */
final class Shop implements AutoCloseable {
    static final Instant NOW = Instant.parse("2026-03-01T00:00:00Z");

    final TestDatabase database;
    final Source source;

    /** All that one scan told its listener. */
    static final class Report implements ScanListener {
        final List<Outcome> outcomes = new ArrayList<>();
        final Map<Integer, Sample> samples = new HashMap<>();
        final List<StatementRun> statements = new ArrayList<>();

        @Override
        public void onOutcomes(List<Outcome> settled) {
            assertThat(samples).as("samples before the last outcome").isEmpty();
            outcomes.addAll(settled);
            outcomes.sort(Comparator.comparingInt(Outcome::index));
        }

        @Override
        public void onSample(Outcome outcome, Sample sample) {
            samples.put(outcome.index(), sample);
        }

        @Override
        public void onStatement(StatementRun statement) {
            statements.add(statement);
        }

        List<Double> values() {
            return outcomes.stream().map(Outcome::value).toList();
        }

        List<Outcome.State> states() {
            return outcomes.stream().map(Outcome::state).toList();
        }

        List<String> purposes() {
            return statements.stream().map(StatementRun::purpose).toList();
        }
    }

    Shop(TestServer server) {
        database = server.createDatabase();
        source = new Source(TestSources.settings(database).build());
    }

    boolean isMySql() {
        return engine() == SourceEngine.MYSQL;
    }

    SourceEngine engine() {
        return source.settings().engine();
    }

    /** A subquery whose one number takes far longer than any test. */
    String slowNumber() {
        return switch (engine()) {
            case MYSQL, STARROCKS, DORIS -> "(SELECT SLEEP(100))";
            case POSTGRES -> "(SELECT 0 FROM pg_sleep(100))";
            case TRINO -> "(SELECT MAX(n) FROM " + TestSources.slowTable(database) + ")";
        };
    }

    /** Runs statements in PostgreSQL's spelling, on any engine. */
    void execute(String... statements) {
        List<String> all = new ArrayList<>();
        Arrays.stream(statements).forEach(statement -> all.add(Fixtures.translate(statement, engine())));
        if (isMySql()) {
            all.add(0, "SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'");
        }
        database.execute(all.toArray(String[]::new));
    }

    static Suite suite(String sodaCl) {
        Parsed parsed = SodaClParser.parse(sodaCl, Variables.forScan(Map.of(), Map.of(), NOW));
        assertThat(parsed.errors()).isEmpty();
        return parsed.suite();
    }

    /** SodaCL for some checks of one table. A check's keys follow its line, each after " | ". */
    static String checks(String table, String... checks) {
        return Arrays.stream(checks)
                .map(check -> "  - " + check.replaceFirst(" \\| ", ": | ").replace(" | ", "\n      ") + "\n")
                .collect(joining("", "checks for " + table + ":\n", ""));
    }

    Report scan(String sodaCl) {
        return scan(sodaCl, ScanOptions.DEFAULT);
    }

    Report scan(String sodaCl, ScanOptions options) {
        return scan(source, suite(sodaCl), options);
    }

    static Report scan(Source source, Suite suite, ScanOptions options) {
        Report report = new Report();
        new Scan(suite, Map.of("shop", source), "shop", options).run(report);
        return report;
    }

    @Override
    public void close() {
        source.close();
        database.close();
    }
}
