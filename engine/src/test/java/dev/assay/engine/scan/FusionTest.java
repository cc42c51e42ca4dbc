package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Shop.Report;
import dev.assay.testkit.TestServer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FusionTest {
    private static final List<String> FILTERS =
            List.of("", "", " | filter: a > 2 OR b IS NULL", " | filter: s = 'x'", " | filter: nope = 1");
    private static final List<String> CHECKS = List.of(
            "row_count > 5",
            "missing_count(#) = 0",
            "missing_percent(#) < 20 | missing values: [1]",
            "min(#) > 0",
            "max(#) < 5 | valid max: 3",
            "avg(#) > 2",
            "sum(#) > 9",
            "stddev(#) < 2",
            "percentile(#, 0.3) > 1",
            "invalid_percent(#) < 9 | valid min: 2",
            "invalid_count(s) = 0 | valid values: [x, '7']",
            "invalid_count(s) = 0 | invalid regex: ^y",
            "sum(s) > 1 | valid format: integer",
            "avg_length(s) > 1",
            "duplicate_count(#) = 0",
            "duplicate_percent(#, s) = 0",
            "values in (#) must exist in t (id)",
            "values in (#) must exist in t (b)",
            "values in (#) must not exist in t (a)",
            "failed rows | fail condition: a < #",
            "mine > 3 | mine expression: SUM(# * 2)");

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void fusedChecksGiveWhatEachGivesAlone(TestServer server) {
        try (Shop shop = new Shop(server)) {
            shop.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, b DECIMAL(4,1), s VARCHAR(4))");
            Set<Outcome.State> seen = new HashSet<>();
            for (int seed = 0; seed < 8; seed++) {
                Random random = new Random(seed);
                shop.execute("DELETE FROM t");
                if (seed > 0) {
                    shop.execute(IntStream.range(0, 1 + random.nextInt(40))
                            .mapToObj(id -> row(id, random))
                            .collect(joining(", ", "INSERT INTO t VALUES ", "")));
                }
                Suite suite = Shop.suite("filter t [part]:\n  where: id < 9 OR a = 1\n" + checks("t", random)
                        + checks("t [part]", random));
                List<Outcome> fused = Shop.scan(shop.source, suite, ScanOptions.DEFAULT).outcomes;

                assertThat(fused).hasSameSizeAs(suite.checks());
                for (Outcome outcome : fused) {
                    Outcome alone = Shop.scan(shop.source, Suite.of(List.of(outcome.check())), ScanOptions.DEFAULT)
                            .outcomes
                            .get(0);
                    assertThat(Arrays.asList(outcome.state(), outcome.value()))
                            .as("seed %s: %s", seed, outcome.check().origin().definition())
                            .containsExactly(alone.state(), alone.value());
                    seen.add(outcome.state());
                }
            }
            assertThat(seen)
                    .containsOnly(Outcome.State.PASS, Outcome.State.FAIL, Outcome.State.ERROR, Outcome.State.SKIPPED);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void twoThousandChecksAreSplitOnlyAtTheEnginesLimit(TestServer server) {
        try (Shop shop = new Shop(server)) {
            shop.execute(
                    IntStream.range(0, 300)
                            .mapToObj(column -> "c" + column + " INT")
                            .collect(joining(", ", "CREATE TABLE wide (", ")")),
                    IntStream.range(0, 300)
                            .mapToObj(Integer::toString)
                            .collect(joining(", ", "INSERT INTO wide VALUES (", ")")));
            String[] checks = IntStream.range(0, 2000)
                    .mapToObj(index -> "max(c%s) = %s | valid max: %s".formatted(index % 300, index % 300, 300 + index))
                    .toArray(String[]::new);
            Report report = shop.scan(Shop.checks("wide", checks));

            assertThat(report.states()).hasSize(2000).containsOnly(Outcome.State.PASS);
            assertThat(report.statements).hasSize(shop.isMySql() ? 1 : 2);
        }
    }

    @Test
    void manySamplesShareOneBudget() {
        try (Shop shop = new Shop(TestServer.POSTGRES)) {
            shop.execute(IntStream.range(0, 300)
                    .mapToObj(column -> "1 AS c" + column)
                    .collect(joining(", ", "CREATE TABLE wide AS SELECT ", " FROM generate_series(1, 50)")));
            String[] checks = Collections.nCopies(100, "failed rows | fail condition: c0 = 1")
                    .toArray(String[]::new);
            Report report = shop.scan(Shop.checks("wide", checks), ScanOptions.DEFAULT.withSampleRows(100));

            assertThat(report.samples.values())
                    .hasSize(100)
                    .allMatch(sample -> sample.truncated() && sample.rows().size() == 14);
        }
    }

    @Test
    void percentIsNeverRoundedToNoneOrAll() {
        assertThat(Numbers.percent(1, 32)).isEqualByComparingTo("3.12");
        assertThat(Numbers.percent(1, 1_000_000)).isEqualByComparingTo("0.0001");
        assertThat(Numbers.percent(999_999, 1_000_000)).isEqualByComparingTo("99.9999");
    }

    private static String checks(String table, Random random) {
        return Shop.checks(
                table,
                Stream.generate(() -> pick(CHECKS, random).replace("#", pick(List.of("a", "b", "id"), random))
                                + pick(FILTERS, random))
                        .limit(15)
                        .toArray(String[]::new));
    }

    private static String row(int id, Random random) {
        List<String> numbers = List.of("NULL", "0", "1", "2", "3", "5", "-4", "77");
        return "(%s, %s, %s, %s)"
                .formatted(
                        id,
                        pick(numbers, random),
                        pick(numbers, random),
                        pick(List.of("NULL", "''", "'x'", "'yy'", "'7'"), random));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
