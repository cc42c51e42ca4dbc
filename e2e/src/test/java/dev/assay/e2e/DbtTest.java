package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.e2e.DbtCase.Verdict;
import dev.assay.testkit.Mailpit;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedInstallation.class)
class DbtTest {
    private static final String ORDERS = "Fct_Orders";
    private static final String MODEL = "{{ get_where_subquery(ref('orders')) }}";

    private final Installation installation;

    DbtTest(Installation installation) {
        this.installation = installation;
    }

    private static List<DbtCase> cases(boolean isMySql) {
        String quoted = isMySql ? "`Unit Count`" : "\"Unit Count\"";
        DbtCase status = DbtCase.of("accepted_values", "status").with("values", List.of("new", "it''s", "已付"));
        DbtCase customer = DbtCase.of("relationships", "customer_id")
                .with("to", "ref('customers')")
                .with("field", "id");
        return List.of(
                DbtCase.of("not_null", "id"),
                DbtCase.of("not_null", "STATUS"),
                DbtCase.of("not_null", quoted).configured("severity", "WARN"),
                DbtCase.of("not_null", "customer_id").configured("where", "id < 3 or id = 4"),
                DbtCase.of("not_null", "customer_id")
                        .configured("error_if", ">2")
                        .configured("warn_if", ">1"),
                DbtCase.of("not_null", "customer_id").configured("limit", 1).configured("error_if", "> 1"),
                DbtCase.of("not_null", "coalesce(customer_id, id)"),
                DbtCase.of("not_null", "nullif(status, 'odd')").configured("error_if", "between 4 and 9"),
                DbtCase.of("unique", "id"),
                DbtCase.of("unique", "customer_id"),
                DbtCase.of("unique", "customer_id").configured("where", "customer_id is null"),
                DbtCase.of("unique", "status"),
                DbtCase.of("unique", "customer_id")
                        .configured("error_if", ">= 3")
                        .configured("warn_if", "<> 0"),
                DbtCase.of("unique", "concat(id, '-', status)"),
                DbtCase.of("unique", "customer_id")
                        .configured("fail_calc", "coalesce(sum(n_records), 0)")
                        .configured("error_if", ">4"),
                status,
                status.configured("error_if", "> 2").configured("warn_if", "> 2"),
                status.configured("severity", "warn").configured("error_if", "> 0"),
                status.configured("where", "status <> 'odd' and id <> 2"),
                status.with("values", List.of("'new'", "null")).with("quote", false),
                DbtCase.of("accepted_values", quoted)
                        .with("values", List.of(1, 2))
                        .with("quote", false),
                DbtCase.of("accepted_values", quoted).with("values", List.of(1, 2, 7)),
                DbtCase.of("accepted_values", "lower(status)").with("values", List.of("new", "odd", "it''s", "已付")),
                customer,
                customer.configured("where", "id < 3"),
                customer.configured("where", "id > 2").configured("error_if", "> 3"),
                customer.with("field", "id + 8"),
                customer.with("column_name", "customer_id - 8").configured("severity", "warn"),
                customer.with("column_name", "status").with("field", "code"),
                // MySQL finds any text equal to the number 0.
                customer.with("column_name", isMySql ? "status" : "length(status)"));
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void importedChecksGiveTheVerdictsOfDbtsOwnSql(TestServer server, @TempDir Path target) throws IOException {
        try (TestDatabase database = server.createDatabase()) {
            DbtProject project = shop(database);
            Map<String, Verdict> expected = new TreeMap<>();
            for (DbtCase test : cases(server == TestServer.MYSQL)) {
                String name = test.generic() + "_" + expected.size();
                Map<String, Object> arguments = new HashMap<>(test.arguments());
                arguments.put("model", MODEL);
                DbtProject.configure(
                        project.genericTest(
                                name,
                                test.generic(),
                                arguments,
                                project.id("model", "customers"),
                                project.id("model", "orders")),
                        test.config());
                expected.put(name, test.judge(database, project.relation(ORDERS), project.relation("customers")));
            }
            // The newest row is 5 hours old; that of id 2 is 50 hours old. To dbt, no rows are older than any limit.
            project.source("fresh", ORDERS, "loaded_at", 20, 40);
            project.source("late", ORDERS, "loaded_at", 2, 40);
            project.source("stale", ORDERS, "loaded_at", 2, 40)
                    .withObjectProperty("freshness")
                    .put("filter", "id = 2");
            project.source("computed", ORDERS, "loaded_at - interval '30' hour", 20, 60);
            project.source("empty", ORDERS, "loaded_at", 2, 0)
                    .withObjectProperty("freshness")
                    .put("filter", "id < 0");
            project.singularTest("totals_agree", project.id("model", "orders"));
            String manifest = project.writeManifest(target);

            assertThat(installation.assay("import", "dbt", manifest).expect(0).err())
                    .contains("Not converted: 1", "totals_agree: only dbt can run a singular test");
            Map<String, JsonNode> results =
                    installation
                            .assay("run", Sources.dataset(database, ORDERS), "--wait", "--json")
                            .expect(2)
                            .records()
                            .stream()
                            .collect(toMap(result -> result.get("check_name").asText(), result -> result));

            Map<String, Verdict> found = new TreeMap<>();
            results.forEach((name, result) -> found.put(
                    name,
                    new Verdict(
                            result.get("state").asText(),
                            result.get("result_value").doubleValue())));
            assertThat(found).containsAllEntriesOf(expected).hasSize(expected.size() + 5);
            assertThat(expected.values()).extracting(Verdict::state).contains("pass", "warn", "fail");
            assertThat(Stream.of("fresh", "late", "stale", "computed", "empty")
                            .map(name -> found.get("source_freshness_raw_" + name)))
                    .extracting("state")
                    .containsExactly("pass", "warn", "fail", "warn", "warn");
            assertThat(installation.assay("import", "dbt", manifest).expect(0).out())
                    .startsWith("No changes");
        }
    }

    @Test
    void dbtsOwnResultsOpenAndEndAnIncidentThatNamesWhatIsDownstream(Mailpit mail, @TempDir Path target)
            throws IOException {
        try (TestDatabase database = TestServer.POSTGRES.createDatabase()) {
            DbtProject project = shop(database);
            project.singularTest("totals_agree", project.id("model", "orders"));
            project.model("revenue", "revenue", project.id("model", "orders"));
            project.exposure("weekly_board", project.id("model", "revenue"));
            project.writeManifest(target);
            String failed = project.writeResults(target, Map.of("totals_agree", "fail"));
            String address = database.name() + "@example.com";

            assertThat(installation
                            .assay("import", "dbt", target.toString(), "--alert", address)
                            .expect(0)
                            .out())
                    .contains("1 result loaded: 1 fail");
            await().until(() -> mail.messagesTo(address).size() == 1);
            assertThat(mail.messagesTo(address).get(0).text())
                    .contains("totals_agree", "Got 3 results", "sales-team", "Downstream: revenue, weekly_board");
            JsonNode incident = installation
                    .get("incidents", Sources.dataset(database, ORDERS))
                    .records()
                    .get(0);
            assertThat(incident.get("downstream").findValuesAsText("name")).containsExactly("revenue", "weekly_board");
            assertThat(installation.assay("import", "dbt", failed).expect(0).out())
                    .startsWith("No new results");

            installation
                    .assay("import", "dbt", project.writeResults(target, Map.of("totals_agree", "pass")))
                    .expect(0);
            await().until(() -> mail.messagesTo(address).size() == 2);
            assertThat(installation
                            .assay("incident", incident.get("id").asText())
                            .expect(0)
                            .out())
                    .contains("is resolved", "Downstream: revenue, weekly_board (exposure)");
        }
    }

    private DbtProject shop(TestDatabase database) throws IOException {
        boolean isMySql = database.server() == TestServer.MYSQL;
        String now = isMySql ? "utc_timestamp()" : "(now() at time zone 'UTC')";
        database.execute(Stream.of(
                        "CREATE TABLE \"Fct_Orders\" (id INT, customer_id INT, status VARCHAR(20), \"Unit Count\" INT,"
                                + " loaded_at " + (isMySql ? "DATETIME)" : "TIMESTAMP)"),
                        """
                        INSERT INTO "Fct_Orders" VALUES (1, 1, 'new', 1, %1$s - interval '5' hour),
                          (2, 1, 'NEW', 2, %1$s - interval '50' hour), (3, NULL, 'odd', 7, NULL), (4, 9, 'odd', 7, NULL),
                          (5, 9, 'odd', NULL, NULL), (6, 9, 'it''s', 1, NULL), (7, NULL, NULL, 1, NULL),
                          (8, 2, '已付', 2, NULL)""".formatted(now),
                        "CREATE TABLE customers (id INT, code VARCHAR(20))",
                        "INSERT INTO customers VALUES (0, 'odd'), (1, 'new'), (1, 'new'), (2, NULL), (NULL, '已付')")
                .map(sql -> isMySql ? sql.replace('"', '`') : sql)
                .toArray(String[]::new));
        installation.apply(Sources.yaml(database)).expect(0);
        DbtProject project = new DbtProject(database);
        project.model("customers", "customers");
        project.model("orders", ORDERS).putObject("meta").put("owner", "sales-team");
        return project;
    }
}
