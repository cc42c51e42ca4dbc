package dev.assay.engine.scan;

import static dev.assay.engine.scan.Shop.checks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.scan.Shop.Report;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrinoScanTest extends ScanSuite {
    TrinoScanTest() {
        super(TestServer.TRINO);
    }

    @Test
    void unusualTypesCanBeListedSampledAndNamedInASchema() {
        shop.execute("""
                CREATE TABLE mixed AS SELECT TRUE AS flag, REAL '0.1' AS small, ARRAY[1] AS list, to_utf8('ab') AS raw,
                  TIMESTAMP '2026-03-01 07:00:00.000000 +08:00' AS at, nan() AS odd, DECIMAL '1.50' AS fee""");

        Report report = shop.scan(
                checks(
                        "\"MIXED\"",
                        "missing_count(flag) = 0 | missing values: [true]",
                        "missing_count(small) = 0 | missing values: [0.1] | samples limit: 0",
                        "missing_count(list) = 0 | missing values: ['[1]'] | samples limit: 0",
                        "missing_count(raw) = 0 | missing values: [ab] | samples limit: 0",
                        "missing_count(at) = 0 | missing values: ['2026-02-28T23:00:00Z'] | samples limit: 0",
                        "invalid_count(odd) = 0 | valid min: 0 | samples limit: 0",
                        "invalid_count(small) = 0 | valid max: 0.1 | valid regex: '^0[.]1$'",
                        "invalid_count(fee) = 0 | valid max: 1e50 | valid min: -99999999999999999999",
                        "freshness(at) < 2h",
                        "schema | fail: {when wrong column type: {at: timestamptz, list: array, fee: 'numeric(3, 2)'}}"),
                ScanOptions.DEFAULT.withSampleRows(1));

        assertThat(report.values()).containsExactly(1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 3_600_000.0, null);
        assertThat(report.states()).endsWith(Outcome.State.PASS);
        assertThat(report.samples.get(0).rows().get(0)).startsWith("true", "0.1", "[1]", "0x6162");
    }

    @Test
    void errorQuotesNoValueWhenColumnsAreMasked() {
        String sodaCl = checks("pets", "failed rows | fail condition: CAST(mail AS date) IS NULL");

        Report masked = shop.scan(sodaCl, ScanOptions.DEFAULT.withMaskedColumns(List.of("mail")));

        assertThat(shop.scan(sodaCl).outcomes.get(0).reason()).contains("rex@example.com");
        assertThat(masked.outcomes.get(0).reason()).contains("(value hidden)").doesNotContain("rex@");
    }

    @Test
    void queryIsStoppedOnceItsFirstRowsAreRead() {
        Report report = shop.scan(checks(
                "pets",
                "first = 1 | first query: SELECT 1, a, b FROM UNNEST(sequence(1, 9000)) x (a), UNNEST(sequence(1, 9000)) y (b)",
                "row_count = 5"));

        assertThat(report.states()).containsExactly(Outcome.State.PASS, Outcome.State.PASS);
    }

    @Test
    void hiveTablesAreCheckedToo() {
        String schema = "hive." + shop.database.name();
        shop.execute("CREATE SCHEMA " + schema, """
                CREATE TABLE %s.visits WITH (partitioned_by = ARRAY['dt']) AS
                SELECT TINYINT '1' AS n, CAST(code AS char(4)) AS code, dt
                FROM (VALUES ('12', '20260301'), ('12', '20260302'), ('x', '20260302')) AS v (code, dt)""".formatted(schema));
        try (Source hive =
                new Source(TestSources.settings(shop.database).catalog("Hive").build())) {
            Report report = Shop.scan(
                    hive,
                    Shop.suite(checks(
                            "visits",
                            "sum(n) = 2 | filter: dt = '20260302'",
                            "max_length(code) = 2",
                            "sum(code) = 24 | valid format: integer",
                            "valid_count(code) = 1 | valid regex: ^x$",
                            "duplicate_count(code) = 1")),
                    ScanOptions.DEFAULT);

            assertThat(report.values()).containsExactly(2.0, 2.0, 24.0, 1.0, 1.0);
        } finally {
            shop.execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }
}
