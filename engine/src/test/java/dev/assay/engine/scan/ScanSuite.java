package dev.assay.engine.scan;

import static dev.assay.engine.scan.Outcome.State.ERROR;
import static dev.assay.engine.scan.Outcome.State.FAIL;
import static dev.assay.engine.scan.Outcome.State.PASS;
import static dev.assay.engine.scan.Outcome.State.SKIPPED;
import static dev.assay.engine.scan.Outcome.State.WARN;
import static dev.assay.engine.scan.Shop.checks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Shop.Report;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What each kind of check means. Every engine inherits this, and runs it on a real server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ScanSuite {
    final Shop shop;

    ScanSuite(TestServer server) {
        shop = new Shop(server);
        shop.execute(
                "CREATE TABLE owners (id INT PRIMARY KEY, town VARCHAR(20), street VARCHAR(20))",
                "INSERT INTO owners VALUES (1, 'Oslo', 'Elm'), (2, 'Oslo', NULL), (3, '杭州', 'Ash')",
                """
                CREATE TABLE pets (id INT PRIMARY KEY, name VARCHAR(20), owner INT, town VARCHAR(20), street VARCHAR(20),
                  age INT, fee DECIMAL(8,2), mail VARCHAR(40), born DATE, seen %s)""".formatted(
                                switch (shop.engine()) {
                                    case MYSQL, DORIS -> "DATETIME(3)";
                                    case STARROCKS -> "DATETIME";
                                    case POSTGRES, TRINO -> "TIMESTAMP(6)";
                                }),
                """
                INSERT INTO pets VALUES
                  (1, 'Rex', 1, 'Oslo', 'Elm', 2, 10.50, 'rex@example.com', DATE '2026-02-27', TIMESTAMP '2026-02-28 23:00:00.250'),
                  (2, 'Rex', 1, 'Oslo', NULL, 4, 20.00, 'N/A', DATE '2020-01-01', NULL),
                  (3, '旺财', 9, NULL, NULL, 0, NULL, 'nobody', NULL, TIMESTAMP '2026-02-01 00:00:00'),
                  (4, 'O''Hara\\', NULL, '杭州', 'Oak', 10, 0.25, NULL, NULL, NULL),
                  (5, NULL, 3, '杭州', 'Ash', NULL, 5.00, 'zoë@example.museum', NULL, NULL)""",
                "CREATE TABLE nothing (id INT, seen DATE)",
                "CREATE VIEW young AS SELECT * FROM pets WHERE age < 5");
    }

    @AfterAll
    void dropDatabase() {
        shop.close();
    }

    @Test
    void aggregatesOfOneTableShareOneStatement() {
        Report report = shop.scan(checks(
                "pets",
                "row_count = 5",
                "min(age) = 0",
                "max(fee) = 20",
                "sum(fee) = 35.75",
                "avg(age) = 4",
                "min_length(name) = 2",
                "max_length(name) = 7",
                "avg_length(name) = 3.75",
                "var_pop(age) between 13.99999 and 14.00001",
                "variance(age) between 18.66666 and 18.66667",
                "stddev(age) between 4.32049 and 4.3205",
                "missing_percent(mail) = 40 | missing values: [N/A]",
                "avg(age) = 3 | filter: town = 'Oslo' OR id = 99",
                "invalid_count(mail) = 1 | valid format: email | missing values: [N/A]",
                "invalid_count(age) = 3 | valid min: 1 | valid max: 4 | include null: true",
                "valid_count(name) = 2 | valid regex: ^R | invalid values: [Rob]",
                "min(age) = 2 | missing values: [0]",
                "spread = 10 | spread expression: MAX(age) - MIN(age)",
                "freshness(seen) < 1h",
                "failed rows | fail condition: fee > 100"));

        assertThat(report.outcomes).hasSize(20).allMatch(outcome -> outcome.state() == PASS);
        assertThat(report.purposes())
                .isEqualTo(shop.isMySql() ? List.of("validation", "aggregates") : List.of("aggregates"));
    }

    @Test
    void listedValuesAreDataInTheColumnsOwnType() {
        Report report = shop.scan(checks(
                "pets",
                "missing_count(age) = 0 | missing values: [N/A, '']",
                "missing_count(name) = 0 | missing values: [0]",
                "missing_count(name) = 0 | missing values: ['O''Hara\\', \"') OR ('1' = '1\"]",
                "missing_count(born) = 0 | missing values: ['2020-01-01', '']",
                "missing_count(fee) = 0 | missing values: ['10.5']"));

        assertThat(report.values()).containsExactly(1.0, 1.0, 2.0, 4.0, 2.0);
    }

    @Test
    void percentilesPickAValueOfTheColumn() {
        Report report = shop.scan(checks(
                "pets",
                "percentile(age, 0) > 0",
                "percentile(age, 0.5) > 0",
                "percentile(age, 0.51) > 0",
                "percentile(age, 1) > 0",
                "percentile(fee, 0.5) > 0 | filter: town = 'Oslo'"));

        assertThat(report.values()).containsExactly(0.0, 2.0, 4.0, 10.0, 10.5);
    }

    @Test
    void emptyTableCountsZeroAndHasNoOtherValue() {
        Report report = shop.scan(checks(
                "nothing",
                "missing_percent(id) = 0",
                "duplicate_percent(id) = 0",
                "avg(id) > 0",
                "percentile(id, 0.5) > 0",
                "stddev(id) > 0",
                "freshness(seen) < 1d"));

        assertThat(report.states()).containsExactly(PASS, PASS, SKIPPED, SKIPPED, SKIPPED, FAIL);
    }

    @Test
    void freshnessIsInMillisecondsAndADateLastsAllDay() {
        assertThat(shop.scan(checks("pets", "freshness(seen) < 1h", "freshness(born) < 1h"))
                        .values())
                .containsExactly(3_599_750.0, 86_400_000.0);
    }

    @Test
    void duplicatesAreValuesThatRepeatOverTheirWholeLength() {
        String start = "x".repeat(3000);
        shop.execute(
                "CREATE TABLE notes (body TEXT)",
                "INSERT INTO notes VALUES ('%1$sa'), ('%1$sb'), ('%1$sc'), ('%1$sa'), ('%1$sb'), (NULL), (NULL)"
                        .formatted(start));
        Report report = shop.scan(checks(
                        "pets",
                        "duplicate_count(town) = 0",
                        "duplicate_percent(town, owner) = 0",
                        "duplicate_count(town, street) = 0")
                + checks("notes", "duplicate_count(body) = 0"));

        assertThat(report.values()).containsExactly(2.0, 20.0, 0.0, 2.0);
        assertThat(shop.database.column(report.outcomes.get(3).failingRowsSql()))
                .hasSize(4);
    }

    @Test
    void referencesCountRowsAndTheirSqlFindsThem() {
        Report report = shop.scan(checks(
                "pets",
                "values in (owner) must exist in owners (id)",
                "values in (town, street) must exist in owners (town, street)",
                "values in (street) must exist in owners (street)",
                "values in (age) must exist in pets (id)",
                "values in (town) must not exist in owners (town)"));

        assertThat(report.values()).containsExactly(1.0, 2.0, 1.0, 2.0, 6.0);
        assertThat(report.outcomes.stream()
                        .map(outcome -> shop.database.column(outcome.failingRowsSql() + " ORDER BY 1")))
                .containsExactly(
                        List.of("3"), List.of("2", "4"), List.of("4"), List.of("3", "4"), List.of("1", "2", "4", "5"));
    }

    @Test
    void datasetFilterStaysOneUnitAndMeansTheCheckedTable() {
        Report report = shop.scan("filter pets [some]:\n  where: id = 3 OR town = 'Oslo'\n"
                + checks(
                        "pets [some]",
                        "row_count > 0",
                        "values in (owner) must exist in owners (id)",
                        "values in (owner) must not exist in owners (id)",
                        "duplicate_count(street) = 0",
                        "row_count same as young"));

        assertThat(report.values()).containsExactly(3.0, 1.0, 2.0, 0.0, 0.0);
    }

    @Test
    void usersQueriesRunAsWritten() {
        Report report = shop.scan(checks(
                "pets",
                "failed rows | fail query: SELECT p.id, o.id FROM pets p JOIN owners o ON o.id = p.owner; -- same name twice",
                "oldest = 10 | oldest query: WITH aged AS (SELECT age FROM pets) SELECT MAX(age) FROM aged",
                "none = 0 | none query: SELECT MAX(id) FROM nothing",
                "word = 0 | word query: SELECT 'abc'",
                "failed rows | fail query: DELETE FROM pets",
                "row_count > 0 | filter: 1 = 1; DELETE FROM pets"));

        assertThat(report.values()).containsExactly(3.0, 10.0, null, null, null, null);
        assertThat(report.states()).containsExactly(FAIL, PASS, ERROR, ERROR, ERROR, ERROR);
        assertThat(shop.database.number("SELECT COUNT(*) FROM pets")).isEqualTo(5);
    }

    @Test
    void groupsAreSegmentsOfOneCheck() {
        Report report = shop.scan("""
                checks for pets:
                  - group by:
                      query: SELECT town, SUM(age) AS years FROM pets GROUP BY town ORDER BY 2
                      fields: [town]
                      checks:
                        - years < 7:
                            name: Years
                  - group evolution:
                      query: SELECT DISTINCT town FROM pets
                      warn:
                        when forbidden group present: [Os%]
                      fail:
                        when required group missing: [杭州]
                """);

        assertThat(report.outcomes)
                .extracting(Outcome::segment)
                .containsExactly("Years [NULL]", "Years [Oslo]", "Years [杭州]", "");
        assertThat(report.states()).containsExactly(PASS, PASS, FAIL, WARN);
    }

    @Test
    void schemaAndForEachComeFromTheCatalog() {
        Report report = shop.scan("""
                for each dataset T:
                  datasets: [pets, you%, nothing]
                  checks:
                    - schema:
                        warn:
                          when wrong column index: {seen: 1}
                        fail:
                          when required column missing: [age]
                          when wrong column type: {id: integer}
                """);

        assertThat(report.states()).containsExactly(FAIL, WARN, WARN);
        assertThat(report.outcomes.get(0).diagnostics()).containsEntry("missing_column_names", List.of("age"));
        assertThat(report.statements).isEmpty();
    }

    @Test
    void awkwardNamesAreQuoted() {
        shop.execute(
                "CREATE TABLE \"order\" (\"group\" INT, \"邮箱\" VARCHAR(9), \"Mixed Case\" INT, \"it's \"\"a` %s?\" INT PRIMARY KEY)",
                "INSERT INTO \"order\" VALUES (1, NULL, 7, 1), (1, 'a', 8, 2)");
        Report report = shop.scan(
                checks(
                        "order",
                        "duplicate_count(GROUP) = 0",
                        "missing_count(邮箱) = 0",
                        "max(\"Mixed Case\") = 0",
                        "sum(\"it's \"\"a` %s?\") = 0",
                        "values in (\"Mixed Case\") must exist in order (\"it's \"\"a` %s?\")"),
                ScanOptions.DEFAULT.withSampleRows(5));

        assertThat(report.values()).containsExactly(1.0, 1.0, 8.0, 3.0, 2.0);
        assertThat(report.samples).containsOnlyKeys(0, 1, 4);
    }

    @Test
    void brokenChecksSpoilNoOthersAndCostOneMoreScan() {
        Report report = shop.scan(checks(
                        "pets",
                        "row_count = 5",
                        "max(nope) > 0",
                        "row_count > 0 | filter: nope = 1",
                        "max(age) = 10",
                        "sum(name) > 0",
                        "failed rows | fail condition: age >>> 1",
                        "min(age) = 0")
                + checks("absent", "row_count > 0"));

        assertThat(report.states()).containsExactly(PASS, ERROR, ERROR, PASS, ERROR, ERROR, PASS, ERROR);
        assertThat(report.outcomes).noneMatch(Outcome::isRetryable);
        assertThat(report.purposes()).filteredOn("aggregates"::equals).hasSize(2);
    }

    @Test
    void checkThatFailsOnlyOnSomeRowIsFoundToo() {
        Report report = shop.scan(checks(
                "pets",
                "row_count = 5",
                "max(age) = 10",
                "failed rows | fail condition: age = (SELECT id FROM owners WHERE owners.town = pets.town)",
                "min(age) = 0"));

        assertThat(report.states()).containsExactly(PASS, PASS, ERROR, PASS);
    }

    @Test
    void timeOutIsNeverNarrowed() {
        String slow = "id > " + shop.slowNumber();
        // Reading the catalog must fit into the time-out too, and Trino is slow at that.
        int seconds = shop.engine() == SourceEngine.TRINO ? 5 : 1;
        try (Source hasty = new Source(TestSources.settings(shop.database)
                .queryTimeout(Duration.ofSeconds(seconds))
                .build())) {
            Report report = Shop.scan(
                    hasty,
                    Shop.suite(checks("pets", "row_count = 5", "failed rows | fail condition: " + slow)),
                    ScanOptions.DEFAULT);

            assertThat(report.outcomes)
                    .hasSize(2)
                    .allMatch(outcome -> outcome.failure() == SourceException.Kind.TIMEOUT);
            assertThat(report.statements).hasSize(1);
        }
    }

    @Test
    void overflowNeverPasses() {
        shop.execute(
                "CREATE TABLE huge (whole BIGINT, wide DOUBLE PRECISION)",
                "INSERT INTO huge VALUES (9223372036854775807, 1.7e308), (9223372036854775807, 1.7e308), (0, -1e308)");
        Report report = shop.scan(checks(
                "huge",
                "sum(whole) > 18000000000000000000",
                "sum(wide) >= 0",
                "avg(wide) >= 0",
                "variance(wide) >= 0",
                "total >= 0 | total expression: SUM(wide)"));

        assertThat(report.states().get(0)).isEqualTo(PASS);
        assertThat(report.states().subList(1, 5)).isSubsetOf(ERROR, FAIL);
    }

    @Test
    void samplesAreOfFailuresOnlyCappedAndMasked() {
        Report report = shop.scan(
                checks(
                        "pets",
                        "missing_count(born) = 0",
                        "missing_count(name) < 5",
                        "failed rows | fail query: SELECT id, mail, UPPER(mail) AS loud FROM pets WHERE id = 1",
                        "missing_count(mail) = 0 | samples columns: [id, name]",
                        "missing_count(age) = 0 | samples limit: 0"),
                ScanOptions.DEFAULT.withSampleRows(2).withMaskedColumns(List.of("MAIL")));

        assertThat(report.samples).containsOnlyKeys(0, 2, 3);
        assertThat(report.samples.get(0).truncated()).isTrue();
        assertThat(report.samples.get(0).rows())
                .hasSize(2)
                .allMatch(row -> row.get(7).equals(Sample.MASK));
        assertThat(report.samples.get(2).rows()).containsExactly(List.of("1", Sample.MASK, Sample.MASK));
        assertThat(report.samples.get(3))
                .isEqualTo(new Sample(List.of("id", "name"), List.of(List.of("4", "O'Hara\\")), false));
    }

    @Test
    void sampleOfLongValuesStaysUnderItsByteCap() {
        shop.execute(
                "CREATE TABLE essays (body TEXT)",
                "INSERT INTO essays SELECT '%s' FROM pets a, pets b, pets c".formatted("文".repeat(9000)));
        Sample sample = shop.scan(
                        checks("essays", "failed rows | fail condition: 1 = 1"),
                        ScanOptions.DEFAULT.withSampleRows(1000))
                .samples
                .get(0);

        assertThat(sample.truncated()).isTrue();
        assertThat(sample.rows()).hasSize(Sample.MAX_BYTES / 1504).containsOnly(List.of("文".repeat(500) + "…"));
    }

    @Test
    void explainListsTheStatementsThatARunSends() {
        String sodaCl = checks("pets", "row_count > 0", "max(age) > 0", "duplicate_count(name) = 0", "max(nope) > 0");
        Explanation explanation =
                new Scan(Shop.suite(sodaCl), Map.of("shop", shop.source), "shop", ScanOptions.DEFAULT).explain();

        assertThat(explanation.statements())
                .extracting(statement -> statement.checks().size())
                .containsExactly(2, 1);
        assertThat(explanation.statements())
                .extracting(Explanation.Statement::sql)
                .containsExactlyInAnyOrderElementsOf(shop.scan(sodaCl).statements.stream()
                        .map(StatementRun::sql)
                        .toList());
        assertThat(explanation.errors()).extracting(Outcome::index).containsExactly(3);
    }

    @Test
    void cancelKeepsWhatWasSettledAndReportsNothingElse() {
        Suite suite = Shop.suite(checks("pets", "slow = 0 | slow query: SELECT " + shop.slowNumber(), "row_count = 5"));
        Scan scan = new Scan(suite, Map.of("shop", shop.source), "shop", ScanOptions.DEFAULT);
        List<Outcome> outcomes = new ArrayList<>();
        scan.run(settled -> {
            outcomes.addAll(settled);
            scan.cancel();
        });

        assertThat(outcomes).extracting(Outcome::index).containsExactly(1);
    }

    @Test
    void catalogListsTablesAndViews() {
        Catalog catalog = new Catalog(shop.source.session());
        String database = catalog.defaultDatabase();
        Map<String, Table> tables =
                catalog.tables(database).stream().collect(Collectors.toMap(Table::name, table -> table));

        assertThat(catalog.databases()).contains(database).doesNotContain("information_schema", "mysql", "pg_catalog");
        assertThat(tables.get("young").view()).isTrue();
        assertThat(tables.get("owners").columns()).extracting(Column::name).containsExactly("id", "town", "street");
    }

    @Test
    void expressionThatIsNoAggregateIsAnError() {
        Report report = shop.scan(checks(
                "pets",
                "margin > 0 | margin expression: fee - age",
                "oldest = 10 | oldest expression: MAX(age)",
                "most = 10 | most expression: (SELECT MAX(age) FROM pets)",
                "row_count = 5"));

        assertThat(report.states()).containsExactly(ERROR, PASS, PASS, PASS);
    }
}
