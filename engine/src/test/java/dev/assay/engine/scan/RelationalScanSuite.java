package dev.assay.engine.scan;

import static dev.assay.engine.scan.Outcome.State.ERROR;
import static dev.assay.engine.scan.Outcome.State.PASS;
import static dev.assay.engine.scan.Shop.checks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Shop.Report;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds besides on the engines that have keys, stored functions and lasting connections. */
abstract class RelationalScanSuite extends ScanSuite {
    RelationalScanSuite(TestServer server) {
        super(server);
    }

    @Test
    void catalogListsKeys() {
        Table owners = new Catalog(shop.source.session())
                .table(shop.database.schema(), "owners")
                .orElseThrow();

        assertThat(owners.primaryKey()).containsExactly("id");
    }

    @Test
    void unusualTypesCanBeListedAndSampled() {
        shop.execute(
                "CREATE TABLE mixed (flag BOOLEAN, bits BIT(1), small %s, doc JSON, raw %s, at TIME)"
                        .formatted(shop.isMySql() ? "FLOAT" : "REAL", shop.isMySql() ? "BLOB" : "BYTEA"),
                "INSERT INTO mixed VALUES (TRUE, b'1', 0.1, '[1]', 'ab', '07:00:00')");
        Report report = shop.scan(
                checks(
                        "mixed",
                        "missing_count(flag) = 0 | missing values: [true]",
                        "missing_count(bits) = 0 | missing values: [1]",
                        "missing_count(small) = 0 | missing values: [0.1]",
                        "invalid_count(small) = 0 | valid max: 0.1",
                        "max(small) = 0.1"),
                ScanOptions.DEFAULT.withSampleRows(1));

        assertThat(report.values()).containsExactly(1.0, 1.0, 1.0, 0.0, 0.1);
        assertThat(report.samples.get(0).rows().get(0)).endsWith("1", "0.1", "[1]", "0x6162", "07:00:00");
    }

    @Test
    void catalogAnswersWhatItProves() {
        Report proven = shop.scan(
                checks("pets", "duplicate_count(id) = 0", "duplicate_percent(name, id) = 0", "missing_count(id) = 0"));
        Report badFilter = shop.scan(checks("pets", "duplicate_count(id) = 0 | filter: no_such = 1"));

        assertThat(proven.states()).containsExactly(PASS, PASS, PASS);
        assertThat(proven.statements).isEmpty();
        assertThat(badFilter.states()).containsExactly(ERROR);
    }

    @Test
    void serverOutOfSpaceIsNotAskedAgain() {
        shop.execute(
                shop.isMySql()
                        ? "CREATE FUNCTION spill(n INT) RETURNS INT DETERMINISTIC BEGIN SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1114; RETURN n; END"
                        : "CREATE FUNCTION spill(n INT) RETURNS INT LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'");
        Report report = shop.scan(checks(
                "pets",
                "row_count = 5",
                "failed rows | fail condition: spill(id) > 0",
                "failed rows | fail query: SELECT id FROM pets WHERE spill(id) > 0"));

        assertThat(report.outcomes)
                .hasSize(3)
                .allMatch(outcome -> outcome.reason().contains("out of disk or memory"));
        assertThat(report.statements).hasSize(2);
    }

    @Test
    void errorQuotesNoValueWhenColumnsAreMasked() {
        shop.execute(
                shop.isMySql()
                        ? new String[] {
                            "SET sql_mode = 'STRICT_ALL_TABLES'",
                            "CREATE FUNCTION whole(v TEXT) RETURNS INT DETERMINISTIC RETURN v"
                        }
                        : new String[] {
                            "CREATE FUNCTION whole(v TEXT) RETURNS INT LANGUAGE sql AS 'SELECT CAST(v AS INT)'"
                        });
        String sodaCl = checks("pets", "failed rows | fail condition: whole(mail) > 0");
        Report masked = shop.scan(sodaCl, ScanOptions.DEFAULT.withMaskedColumns(List.of("mail")));

        assertThat(shop.scan(sodaCl).outcomes.get(0).reason()).contains("rex@example.com");
        assertThat(masked.outcomes.get(0).reason())
                .contains("integer", "(value hidden)")
                .doesNotContain("rex@");
        assertThat(masked.statements)
                .isNotEmpty()
                .noneMatch(statement -> statement.toString().contains("rex@"));
    }

    @Test
    void serverEndsTheSampleOfAQuerySoItsConnectionIsKept() {
        String query = "failed rows | fail query: SELECT id, %s AS line FROM pets ORDER BY id"
                .formatted(shop.isMySql() ? "CONNECTION_ID()" : "pg_backend_pid()");
        Suite suite = Shop.suite(checks("pets", query));
        try (Source single =
                new Source(TestSources.settings(shop.database).maxConcurrency(1).build())) {
            Report first = Shop.scan(single, suite, ScanOptions.DEFAULT.withSampleRows(1));
            Report second = Shop.scan(single, suite, ScanOptions.DEFAULT.withSampleRows(1));

            assertThat(first.samples.get(0).truncated()).isTrue();
            assertThat(second.samples).isEqualTo(first.samples);
            assertThat(single.session().query("SELECT id FROM pets", row -> row.getInt(1)))
                    .hasSize(5);
        }
    }
}
