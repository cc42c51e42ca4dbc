package dev.assay.engine.scan;

import static dev.assay.engine.scan.Shop.checks;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Shop.Report;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestServer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MySqlScanTest extends RelationalScanSuite {
    MySqlScanTest() {
        super(TestServer.MYSQL);
    }

    @Test
    void keyRangesGiveTheValuesOfOnePass() {
        shop.execute(
                "CREATE TABLE digits (d BIGINT)",
                IntStream.range(0, 70)
                        .mapToObj(digit -> "(" + digit + ")")
                        .collect(joining(",", "INSERT INTO digits VALUES ", "")),
                "CREATE TABLE big (id BIGINT PRIMARY KEY, amount DECIMAL(9,2), seen DATE) ENGINE = MyISAM",
                """
                INSERT INTO big SELECT IF(n < 300000, n - 100000, n * 3), IF(n % 7 = 0 OR n < 200000, NULL, n / 100), '2020-01-01' + INTERVAL n % 999 DAY
                FROM (SELECT a.d * 4900 + b.d * 70 + c.d AS n FROM digits a, digits b, digits c) numbers""");
        String sodaCl = checks(
                "big",
                "row_count = 343000",
                "avg(amount) > 0",
                "min(amount) > 0",
                "max(amount) > 0",
                "missing_percent(amount) = 0",
                "freshness(seen) < 1d",
                "net > 0 | net expression: SUM(amount - 1)",
                "values in (id) must exist in owners (id)");
        Report split = shop.scan(sodaCl);
        Report whole = shop.scan(sodaCl, ScanOptions.DEFAULT.withMaxConnections(1));
        Report unsplittable = shop.scan(sodaCl + "  - kinds = 999:\n      kinds expression: COUNT(DISTINCT seen)\n");

        assertThat(split.purposes()).filteredOn("aggregates"::equals).hasSize(3);
        assertThat(whole.purposes()).containsExactly("aggregates");
        assertThat(split.values()).doesNotContainNull().startsWith(343_000.0).isEqualTo(whole.values());
        assertThat(unsplittable.values()).endsWith(999.0);
        assertThat(shop.scan(sodaCl + "  - third > 0:\n      third expression: SUM(amount / 3)\n")
                        .purposes())
                .containsExactly("validation", "aggregates");
    }

    @Test
    void timestampIsAnInstantInAnySessionZone() {
        shop.execute(
                "SET time_zone = '+00:00'",
                "CREATE TABLE stamped (at TIMESTAMP NULL)",
                "INSERT INTO stamped VALUES ('2026-02-28 23:00:00')");

        assertThat(shop.scan(
                                checks("stamped", "freshness(at) < 1d"),
                                ScanOptions.DEFAULT.withZone(ZoneOffset.ofHours(8)))
                        .values())
                .containsExactly(3_600_000.0);
    }

    @Test
    void comparesWithATableOnAnotherEngineAndSurvivesItsLoss() {
        try (Shop lake = new Shop(TestServer.POSTGRES);
                Source away = new Source(TestSources.settings(lake.database)
                        .password("wrong-secret")
                        .build())) {
            lake.execute("CREATE TABLE copy (fee NUMERIC)", "INSERT INTO copy VALUES (35), (0.5)");
            Suite suite = Shop.suite(checks(
                    "pets",
                    "row_count same as copy in lake",
                    "sum(fee) same as copy in lake | tolerance: 1%",
                    "row_count same as copy in away",
                    "row_count = 5"));
            List<Outcome> outcomes = new Scan(
                            suite,
                            Map.of("shop", shop.source, "lake", lake.source, "away", away),
                            "shop",
                            ScanOptions.DEFAULT)
                    .run();

            assertThat(outcomes).extracting(Outcome::value).containsExactly(3.0, 0.25, null, 5.0);
            assertThat(outcomes)
                    .extracting(Outcome::state)
                    .containsExactly(Outcome.State.FAIL, Outcome.State.PASS, Outcome.State.ERROR, Outcome.State.PASS);
        }
    }

    @Test
    void textMatchesANumberOnlyIfAllOfItSpellsThatNumber() {
        shop.execute(
                "CREATE TABLE ids (id BIGINT PRIMARY KEY)",
                "INSERT INTO ids VALUES (0), (7), (12), (1234567890123456789)",
                "CREATE TABLE refs (ref VARCHAR(30) UNIQUE)",
                "INSERT INTO refs VALUES ('12'), ('12.0'), (' 012'), (NULL), ('7abc'), ('N/A'), (''), ('12.5'), ('1234567890123456788')");
        Report report = shop.scan(
                checks("refs", "values in (ref) must exist in ids (id)", "values in (ref) must not exist in ids (id)")
                        + checks("ids", "values in (id) must exist in refs (ref)"),
                ScanOptions.DEFAULT.withSampleRows(10));

        assertThat(report.values()).containsExactly(5.0, 3.0, 3.0);
        assertThat(report.samples.get(1).rows())
                .containsExactlyInAnyOrder(List.of("12"), List.of("12.0"), List.of(" 012"));
        assertThat(report.samples.get(0).rows()).hasSize(5);
    }
}
