package dev.assay.engine.scan;

import static dev.assay.engine.scan.Shop.checks;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.scan.Shop.Report;
import dev.assay.testkit.TestServer;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresScanTest extends RelationalScanSuite {
    PostgresScanTest() {
        super(TestServer.POSTGRES);
    }

    @Test
    void nanAndInfinityFailWithoutAValue() {
        shop.execute(
                "CREATE TABLE odd (nan NUMERIC, endless FLOAT8, at TIMESTAMPTZ)",
                "INSERT INTO odd VALUES ('NaN', 'Infinity', 'infinity'), (1, 1, now())");
        Report report = shop.scan(checks(
                "odd",
                "avg(nan) != 0",
                "max(endless) > 0",
                "freshness(at) < 1d",
                "invalid_count(nan) = 0 | valid min: 0"));

        assertThat(report.states()).containsOnly(Outcome.State.FAIL);
        assertThat(report.values()).containsExactly(null, null, null, 1.0);
    }

    @Test
    void indexThatCoversOnlySomeRowsProvesNothing() {
        shop.execute(
                "CREATE TABLE parent (id INT PRIMARY KEY)",
                "CREATE TABLE child () INHERITS (parent)",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (1)",
                "CREATE TABLE partly (id INT, other INT)",
                "CREATE UNIQUE INDEX ON partly (id) WHERE other = 1",
                "CREATE UNIQUE INDEX ON partly (id, (other + 1))",
                "INSERT INTO partly VALUES (1, 1), (1, 2)");

        assertThat(shop.scan(checks("parent", "duplicate_count(id) = 0") + checks("partly", "duplicate_count(id) = 0"))
                        .values())
                .containsExactly(1.0, 1.0);
    }

    @Test
    void shortcutsAgreeWithTheirPatterns() {
        Random random = new Random(7);
        List<String> pieces =
                List.of("A-", "A", "1", "22", "f", "z", "@", "a@b", ".com", ".", "_", "-", " ", "é", "\n");
        Supplier<String> text = () -> random.ints(random.nextInt(5), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
        shop.execute(
                "CREATE TABLE codes (code TEXT)",
                Stream.generate(text)
                        .limit(20_000)
                        .collect(joining("'), ('", "INSERT INTO codes VALUES (NULL), ('", "')")));
        for (String regex : List.of("^A-[0-9]{2}$", "^A\\d+$", "^[a-f0-9]{1,3}$", "^A[A-Z_.-]*$", "^1[0-9]{2,}$")) {
            assertThat(shop.scan(checks("codes", "valid_count(code) > 0 | valid regex: '" + regex + "'"))
                            .outcomes
                            .get(0))
                    .matches(outcome ->
                            outcome.statements().get(0).contains("textsend") && outcome.state() == Outcome.State.PASS)
                    .extracting(Outcome::value)
                    .isEqualTo(shop.database.number("SELECT COUNT(*) FROM codes WHERE code ~ '" + regex + "'"));
        }
        assertThat(shop.scan(checks("codes", "valid_count(code) > 0 | valid format: email"))
                        .values())
                .containsExactly(
                        shop.database.number(
                                "SELECT COUNT(*) FROM codes WHERE code ~ '^[A-Za-z0-9é._-]+@[A-Za-z0-9é._-]+[.][A-Za-z]{2,}$'"));
    }

    @Test
    void wholeRowAsTextIsMasked() {
        Report report = shop.scan(
                checks(
                        "pets",
                        "failed rows | fail query: SELECT name, age + 1 AS next, p::text, row_to_json(p)::text AS doc FROM pets p WHERE id = 1"),
                ScanOptions.DEFAULT.withSampleRows(1).withMaskedColumns(List.of("mail")));

        assertThat(report.samples.get(0).rows()).containsExactly(List.of("Rex", "3", Sample.MASK, Sample.MASK));
    }

    @Test
    void bareNamesFollowTheSearchPathAndSchemasAreFolded() {
        try (Shop other = new Shop(TestServer.POSTGRES)) {
            other.execute(
                    "CREATE SCHEMA AUTHORIZATION CURRENT_USER",
                    "CREATE SCHEMA sales",
                    "CREATE TABLE public.orders AS SELECT 1 AS id",
                    "CREATE TABLE sales.orders AS SELECT generate_series(1, 2) AS id");
            String sodaCl = checks("orders", "row_count > 0", "failed rows | fail query: SELECT * FROM orders");

            assertThat(other.scan(sodaCl).values()).containsExactly(1.0, 1.0);
            assertThat(other.scan(sodaCl, ScanOptions.DEFAULT.withDatabase("PUBLIC"))
                            .values())
                    .containsExactly(1.0, 1.0);
            assertThat(other.scan(sodaCl, ScanOptions.DEFAULT.withDatabase("Sales"))
                            .values())
                    .containsExactly(2.0, 2.0);
            assertThat(other.scan(sodaCl, ScanOptions.DEFAULT.withDatabase("absent"))
                            .states())
                    .startsWith(Outcome.State.ERROR);
        }
    }

    @Test
    void onlyTypesThatAreNotBuiltInAreUserDefined() {
        shop.execute("CREATE TYPE mood AS ENUM ('calm')", "CREATE TABLE moods (one mood, many mood[])");
        String check = "schema | fail: {when wrong column type: {%s: USER-DEFINED}}";

        assertThat(shop.scan(checks("moods", check.formatted("one"), check.formatted("many")))
                        .states())
                .containsExactly(Outcome.State.PASS, Outcome.State.FAIL);
        assertThat(
                        shop.database.column(
                                "SELECT format_type(oid, NULL) FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace AND typtype <> 'p'"))
                .isNotEmpty()
                .noneMatch(type -> shop.source.session().dialect().isSameType("USER-DEFINED", type));
    }
}
