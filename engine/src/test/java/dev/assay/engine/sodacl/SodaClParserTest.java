package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.yaml.Problem;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SodaClParserTest {
    private static final Variables NONE = Variables.forScan(Map.of(), Map.of(), Instant.EPOCH);

    private static Parsed parse(String text) {
        return SodaClParser.parse(text, NONE);
    }

    private static Check check(String item) {
        Parsed parsed = parse("checks for t:\n  - " + item);
        assertThat(parsed.errors()).isEmpty();
        return parsed.suite().checks().get(0);
    }

    private static ValueRules rules(Check check) {
        return ((Metric.OfColumn) ((Assertion.Measure) check.assertion()).metric()).rules();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            missing_cuont(a) = 0                                | 5  | Did you mean 'missing_count'?
            ROW_COUNT > 0                                       | 5  | Did you mean 'row_count'?
            row count > 0                                       | 5  | Did you mean 'row_count'?
            {faild rows: {fail condition: a}}                   | 6  | Did you mean 'failed rows'?
            row_count => 1                                      | 15 | Unknown comparison '=>'
            row_count > 1,000                                   | 17 | comma in a number is ambiguous
            row_count > 1e999                                   | 17 | too large
            row_count between 5 and 1                           | 23 | lower end
            row_count > 0 rows                                  | 19 | Did not expect 'rows'
            row_count                                           | 14 | no threshold
            max（a） > 0                                         | 8  | full-width or typographic （
            duplicate_count(a，b) = 0                            | 22 | ASCII , is needed
            row_count ≥ 1                                       | 15 | ASCII >= is needed
            max(unit price) > 0                                 | 14 | double quotes
            max(a, b) > 0                                       | 10 | takes one column
            max("a) > 0                                         | 9  | never closed
            percentile(a, 95) > 0                               | 19 | fraction from 0 to 1
            freshness(a) > 1d                                   | 18 | Expected '<'
            freshness(a) < 2 days                               | 20 | an age such as
            values in (a, b) must exist in u (c)                | 38 | Expected 2 column(s)
            {schema: {name: x}}                                 | 6  | no rule
            {max(a) > 0: {filtre: x}}                           | 19 | Did you mean 'filter'?
            {max(a) > 0: {name: x, name: y}}                    | 28 | already on line 2
            {max(a) > 0: {valid format: e-mail}}                | 33 | Did you mean 'email'?
            {max(a) > 0: {valid values: x}}                     | 33 | must be a list
            {max(a) > 0: {valid values: [甲，乙]}}                | 34 | is ambiguous
            {max(a) > 0: {valid min: ten}}                      | 30 | Expected a number
            {total > 0: {totl expression: SUM(a)}}              | 18 | 'total expression'
            {total > 0: {total sql_file: q.sql}}                | 34 | Only 'assay scan' reads
            {row_count: {warn: '> 5'}}                          | 25 | Expected 'when'
            """)
    void badCheckIsPlacedAndExplainedAndSpoilsNoOther(String item, int column, String message) {
        Parsed parsed = parse("checks for t:\n  - " + item + "\n  - row_count > 0\n");
        assertThat(parsed.errors()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(message);
            assertThat(problem.location()).isEqualTo(new Location("", 2, column));
        });
        assertThat(parsed.suite().checks()).map(Check::name).containsExactly("row_count > 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            check for t: [row_count > 0]                        | Did you mean 'checks for'?
            checks for t [daily]: [row_count > 0]               | no section 'filter t [daily]'
            checks for my table: [row_count > 0]                | double quotes
            checks: [row_count > 0]                             | needs a table
            checks for t:                                       | has no checks
            for each column c: {columns: [a]}                   | does not run 'for each column'
            configurations for t: {valid mni for a: 1}          | Did you mean 'valid min'?
            filter t [f]: {were: a = 1}                         | Did you mean 'where'?
            """)
    void badSectionSpoilsNoOther(String section, String message) {
        Parsed parsed = parse(section + "\nchecks for u:\n  - row_count > 0\n");
        assertThat(parsed.errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(message);
        assertThat(parsed.suite().checks()).hasSize(1);
    }

    @Test
    void checksUnderABrokenFilterDoNotRunUnfiltered() {
        Parsed parsed = parse("filter t [f]:\n  where:\nchecks for t [f]:\n  - row_count > 0\n");
        assertThat(parsed.errors()).hasSize(2);
        assertThat(parsed.suite().checks()).isEmpty();
    }

    @Test
    void keysWithoutEffectAreWarnedOf() {
        Parsed parsed = parse("""
                checks for t:
                  - duplicate_count(a) = 0: {missing values: [x]}
                  - row_count > 0: {fail: when > 5}
                  - n > 0: {n query: SELECT 1, filter: a = 1}
                profile columns:
                  columns: [t.%]
                """);
        assertThat(parsed.errors()).isEmpty();
        assertThat(parsed.warnings()).map(problem -> problem.location().line()).containsExactly(2, 3, 4, 5);
    }

    @ParameterizedTest
    @CsvSource({
        "between 1 and 5, 1, PASS",
        "between (1 and 5, 1, FAIL",
        "between [1 and 5), 5, FAIL",
        "not between (1 and 5, 1, PASS",
        "<> 5, 5, FAIL",
        ">= -.5 %, -0.5, PASS",
        "!= 5, NaN, FAIL",
        "> 0, Infinity, FAIL"
    })
    void thresholdOnTheLineSaysWhenItPasses(String threshold, double value, Verdict verdict) {
        Assertion.Measure measure =
                (Assertion.Measure) check("row_count " + threshold).assertion();
        assertThat(measure.threshold().judge(value)).isEqualTo(verdict);
    }

    @Test
    void failZoneIsTriedFirstAndNamedLast() {
        Check check = check("row_count: {fail: when > 10, warn: when > 5}");
        Threshold zones = ((Assertion.Measure) check.assertion()).threshold();
        assertThat(Stream.of(5, 6, 11).map(zones::judge)).containsExactly(Verdict.PASS, Verdict.WARN, Verdict.FAIL);
        assertThat(check.name()).isEqualTo("row_count warn when > 5 fail when > 10");
    }

    @ParameterizedTest
    @CsvSource({"0.01, 100.01, PASS", "0.01, 100.02, FAIL", "1%, 99, PASS", "1%, 98.9, FAIL", "1%, NaN, FAIL"})
    void toleranceIncludesItsEdge(String tolerance, double value, Verdict verdict) {
        Assertion.Comparison comparison = (Assertion.Comparison)
                check("sum(a) same as u: {tolerance: " + tolerance + "}").assertion();
        assertThat(comparison.tolerance().judge(value, 100)).isEqualTo(verdict);
    }

    @Test
    void listedValuesKeepTheirTypesAndLeadingZeros() {
        assertThat(rules(check("invalid_count(a) = 0: {valid values: [1.50, '2', 007, NO, true, null]}"))
                        .valid()
                        .values())
                .containsExactly(
                        new Literal.Numeric(new BigDecimal("1.50")),
                        new Literal.Text("2"),
                        new Literal.Text("007"),
                        new Literal.Text("NO"),
                        new Literal.Bool(true));
    }

    @Test
    void configurationsAddToListsAndYieldOtherwise() {
        Suite suite = parse("""
                configurations for T:
                  valid values for A: [x]
                  valid max for a: 5
                  valid min for a: 1
                checks for t:
                  - invalid_count(a) = 0: {valid values: [y], valid max: 9}
                """).suite();
        ValueRules rules = rules(suite.configuredChecks().get(0));
        assertThat(rules.valid().values()).map(Literal::text).containsExactly("y", "x");
        assertThat(List.of(rules.validMin(), rules.validMax())).containsExactly(BigDecimal.ONE, BigDecimal.valueOf(9));
    }

    @Test
    void forEachMatchesPatternsAndFillsInTheTable() {
        Suite suite = parse("""
                for each dataset T:
                  datasets: [include sh%.stg_%, exclude %tmp]
                  checks:
                    - n > 0: {n query: 'SELECT COUNT(*) FROM ${ T }', name: '${T} rows'}
                """).suite();
        ForEach section = suite.forEach().get(0);
        assertThat(Stream.of("STG_a", "stg_tmp", "stg", "orders").filter(table -> section.matches("shop", table)))
                .containsExactly("STG_a");
        assertThat(section.matches("lake", "stg_a")).isFalse();
        Check check = suite.expand(section, "stg_a").get(0);
        assertThat(check.name()).isEqualTo("stg_a rows");
        assertThat(((Assertion.Measure) check.assertion()).metric())
                .isEqualTo(new Metric.Query("n", "SELECT COUNT(*) FROM stg_a"));
    }

    @Test
    void emptyFileIsNoErrorButIsWarnedOf() {
        assertThat(parse("# later").errors()).isEmpty();
        assertThat(parse("# later").warnings()).map(Problem::message).containsExactly("This file is empty");
    }

    @Test
    void repeatedSectionAddsItsChecks() {
        assertThat(parse("checks for t: [row_count > 0]\nchecks for t: [row_count > 1]")
                        .suite()
                        .checks())
                .hasSize(2);
    }

    @Test
    void checksPastTheLimitAreRefusedOnce() {
        Parsed parsed = parse("checks for t:\n" + "  - row_count > 0\n".repeat(SodaClParser.MAX_CHECKS + 5));
        assertThat(parsed.suite().checks()).hasSize(SodaClParser.MAX_CHECKS);
        assertThat(parsed.errors()).singleElement().asString().contains("limit of 10000 checks");
    }

    @Test
    void queryIsReadFromAFileBesideTheChecks(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("bad.sql"), "SELECT 1\r\n");
        SodaClParser parser = new SodaClParser(NONE);
        parser.add(
                Files.writeString(folder.resolve("checks.yml"), "checks:\n  - failed rows: {fail sql_file: bad.sql}"));
        assertThat(parser.result().suite().checks())
                .map(Check::assertion)
                .containsExactly(new Assertion.FailedRowsQuery("SELECT 1", Threshold.zero()));
    }
}
