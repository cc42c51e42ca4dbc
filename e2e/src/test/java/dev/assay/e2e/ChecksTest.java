package dev.assay.e2e;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedInstallation.class)
class ChecksTest {
    private static final String CHECKS = """
            datasets:
              - name: %s
                checks:
                  - {name: rows, check_yml: row_count > 0}
                  - {name: 邮箱, check_yml: missing_count(邮箱) = 0, owner: growth-team, weight: 5}
                  - {name: average, check_yml: 'avg("Mixed Case") between 1 and 100'}
                  - {name: repeats, check_yml: duplicate_count(order) = 0}
                  - {name: quote, check_yml: 'sum("it''s") > 0'}
                  - {name: absent column, check_yml: missing_count(emial) = 0}
                  - name: broken SQL
                    check_yml: |
                      row_count > 0:
                        filter: no_such_function(id) = 1
                  - name: orphans
                    check_yml: values in (id) must exist in "Mixed Case" (id)
            """;

    private final Installation installation;

    ChecksTest(Installation installation) {
        this.installation = installation;
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void valuesAreThoseOfPlainSqlAndBrokenChecksSpoilNoOthers(TestServer server) throws IOException {
        UnaryOperator<String> quoted = sql -> server == TestServer.MYSQL ? sql.replace('"', '`') : sql;
        try (TestDatabase database = server.createDatabase()) {
            database.execute(
                    quoted.apply("CREATE TABLE \"order\" (id INT, \"order\" INT, \"邮箱\" VARCHAR(40),"
                            + " \"Mixed Case\" DECIMAL(8, 2), \"it's\" INT)"),
                    quoted.apply("INSERT INTO \"order\" VALUES (1, 7, 'a@example.com', 10.5, 1), (2, 7, NULL, 20, 2),"
                            + " (3, 8, NULL, NULL, 3), (4, 9, 'd@example.com', 0.25, 4)"),
                    quoted.apply("CREATE TABLE \"Mixed Case\" (id INT)"),
                    quoted.apply("INSERT INTO \"Mixed Case\" VALUES (1)"));
            String dataset = Sources.dataset(database, "order");
            String file = Sources.yaml(database) + CHECKS.formatted(dataset);

            assertThat(installation.apply(file).expect(0).err()).contains("warning", "assay.yml:17:", "emial");
            assertThat(installation.apply(file).expect(0).out()).startsWith("No changes");
            Map<String, JsonNode> results =
                    installation.assay("run", dataset, "--wait", "--json").expect(3).records().stream()
                            .collect(toMap(result -> result.get("check_name").asText(), result -> result));

            Map.of(
                            "rows", "SELECT COUNT(*) FROM \"order\"",
                            "邮箱", "SELECT COUNT(*) FROM \"order\" WHERE \"邮箱\" IS NULL",
                            "average", "SELECT AVG(\"Mixed Case\") FROM \"order\"",
                            "repeats",
                                    "SELECT COUNT(*) FROM (SELECT 1 FROM \"order\" GROUP BY \"order\" HAVING COUNT(*) > 1) d",
                            "quote", "SELECT SUM(\"it's\") FROM \"order\"",
                            "orphans", "SELECT COUNT(*) FROM \"order\" WHERE id NOT IN (SELECT id FROM \"Mixed Case\")")
                    .forEach((name, sql) -> assertThat(
                                    results.get(name).get("result_value").doubleValue())
                            .as("%s", results.get(name))
                            .isCloseTo(database.number(quoted.apply(sql)), within(1e-9)));
            Map.of(
                            "rows",
                            "pass",
                            "邮箱",
                            "fail",
                            "average",
                            "pass",
                            "repeats",
                            "fail",
                            "quote",
                            "pass",
                            "orphans",
                            "fail",
                            "absent column",
                            "error",
                            "broken SQL",
                            "error")
                    .forEach((name, state) -> assertThat(
                                    results.get(name).get("state").asText())
                            .as("%s", results.get(name))
                            .isEqualTo(state));
            assertThat(installation.get("tasks", dataset).column("state"))
                    .hasSize(8)
                    .filteredOn("failed"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void backfillIncludesBothEndsAndADateRunAgainKeepsItsHistory() throws IOException {
        try (TestDatabase database = TestServer.POSTGRES.createDatabase()) {
            database.execute("CREATE TABLE events (day DATE)", "INSERT INTO events VALUES ('2026-03-02')");
            String dataset = Sources.dataset(database, "events");
            installation.apply(Sources.yaml(database) + """
                    datasets:
                      - name: %s
                        time_zone: Asia/Shanghai
                        schedule_interval: "@daily"
                        is_active: false
                        checks:
                          - check_yml: |
                              row_count:
                                warn: when = 0
                                filter: day = '${ds}'
                    """.formatted(dataset)).expect(0);

            Command backfill = installation
                    .assay("run", dataset, "--from", "2026-03-01", "--to", "2026-03-03", "--wait", "--json")
                    .expect(1);
            database.execute("INSERT INTO events VALUES ('2026-03-01')");
            Command again = installation
                    .assay("run", dataset, "--date", "2026-03-01", "--wait")
                    .expect(0);

            assertThat(backfill.column("state")).containsExactly("warn", "pass", "warn");
            assertThat(backfill.column("execution_date")).startsWith("2026-02-28T16:00:00Z");
            assertThat(again.out()).endsWith("1 pass\n");
            assertThat(installation.get("results", dataset).column("state"))
                    .containsExactlyInAnyOrder("pass", "pass", "warn");
            assertThat(installation
                            .assay("get", "results", "--dataset", dataset, "--history", "--json")
                            .records())
                    .hasSize(4);
        }
    }
}
