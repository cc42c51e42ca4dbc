package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedInstallation.class)
class ImportSodaTest {

    private static final Map<String, String> FILES = Map.of(
            "checks/a_shared.yml",
            """
            variables:
              least: 3
              region: south
            configurations for orders:
              missing values for email: [N/A]
            """,
            "checks/sales/orders.yml",
            """
            filter orders [regional]:
              where: region = '${region}'
            checks for ORDERS [regional]:
              - row_count > ${least}
            checks for orders:
              - row_count > ${least}
              - missing_count(email) = 0:
                  name: 邮箱 is present
              - max(amount):
                  warn: when > ${ env_var('WARN_ABOVE') }
                  fail: when > ${FAIL_ABOVE}
              - values in (customer_id) must exist in customers (id)
              - freshness(placed_at) < 1d
              - big_orders = 0:
                  big_orders sql_file: big.sql
              - row_count same as legacy_orders in OTHER_SOURCE
              - distribution_difference(amount) < 0.1
            checks:
              - failed rows:
                  name: no refunds
                  fail query: SELECT * FROM orders WHERE amount < 0
            """,
            "checks/sales/big.sql",
            "SELECT COUNT(*) FROM orders WHERE amount > ${least} * 10",
            "checks/z/all.yaml",
            """
            filter customers [regional]:
              where: id > 1
            checks for customers [regional]:
              - row_count = 1
            for each dataset T:
              datasets: ['%', exclude skipped]
              checks:
                - duplicate_count(id) = 0:
                    name: ids of ${T}
            """);

    private final Installation installation;
    private final Map<String, String> environment = new HashMap<>(Sources.PASSWORDS);

    @TempDir
    Path folder;

    ImportSodaTest(Installation installation) {
        this.installation = installation;
        environment.putAll(Map.of("WARN_ABOVE", "30", "region", "north"));
    }

    @Test
    void importedChecksGiveTheVerdictsOfAScanAndASecondImportChangesNothing() throws IOException {
        try (TestDatabase shop = TestServer.POSTGRES.createDatabase();
                TestDatabase legacy = TestServer.MYSQL.createDatabase()) {
            plant(shop, legacy);
            List<String> scanned = verdictsOfAScan(shop);

            assertThat(importInto(shop).err())
                    .contains("Not converted: 1", "orders.yml:17:", "environment variable WARN_ABOVE");
            List<String> stored = new ArrayList<>();
            for (String table : List.of("orders", "customers")) {
                String dataset = Sources.dataset(shop, table);
                for (JsonNode result :
                        installation.assay("run", dataset, "--wait", "--json").records()) {
                    stored.add(verdict(result.path("check_name"), result.path("state"), result.path("result_value")));
                }
            }
            assertThat(stored).hasSize(12).containsExactlyInAnyOrderElementsOf(scanned);
            assertThat(stored).contains("row_count > 3 fail 3.0", "row_count > 3 pass 4.0", "邮箱 is present fail 2.0");

            Rest rest = new Rest(installation);
            JsonNode check = Rest.json(
                            rest.asAdmin("GET", "/checks?dataset_name=" + Sources.dataset(shop, "orders"), ""))
                    .at("/checks/0");
            Rest.json(rest.asAdmin("PATCH", "/checks/" + check.get("id").asText(), "{\"owner\": \"growth-team\"}"));
            assertThat(importInto(shop).out()).startsWith("No changes");
        }
    }

    private void plant(TestDatabase shop, TestDatabase legacy) throws IOException {
        shop.execute(
                "CREATE TABLE orders (id INT, customer_id INT, email TEXT, region TEXT, amount INT, placed_at DATE)",
                """
                INSERT INTO orders VALUES (1, 1, 'N/A', 'north', 10, '2020-01-01'), (2, 2, NULL, 'north', 35, NULL),
                (3, 9, 'c@example.com', 'north', 40, NULL), (3, 1, 'd@example.com', 'south', -1, NULL)""",
                "CREATE TABLE customers (id INT)",
                "INSERT INTO customers VALUES (1), (2)",
                "CREATE TABLE skipped (id INT)");
        legacy.execute("CREATE TABLE legacy_orders (id INT)", "INSERT INTO legacy_orders VALUES (1)");
        Files.writeString(folder.resolve("configuration.yml"), section(shop, "postgres") + section(legacy, "mysql"));
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue().replace("OTHER_SOURCE", legacy.name()));
        }
    }

    private List<String> verdictsOfAScan(TestDatabase shop) throws IOException {
        Path results = folder.resolve("results.json");
        installation
                .assay(
                        environment,
                        "scan",
                        "--data-source=" + shop.name(),
                        "--configuration=" + folder.resolve("configuration.yml"),
                        "--variable=FAIL_ABOVE=50",
                        "--scan-results-file=" + results,
                        folder.toString())
                .expect(3);
        List<String> verdicts = new ArrayList<>();
        for (JsonNode check : new ObjectMapper().readTree(results.toFile()).get("checks")) {
            verdicts.add(verdict(check.path("name"), check.path("outcome"), check.at("/diagnostics/value")));
        }
        return verdicts;
    }

    private Command importInto(TestDatabase shop) {
        return installation
                .assay(environment, "import", "soda", folder.toString(), "-d", shop.name(), "-v", "FAIL_ABOVE=50")
                .expect(0);
    }

    // An age depends on when it is measured, and a name that occurs twice gets a number.
    private static String verdict(JsonNode name, JsonNode state, JsonNode value) {
        return name.asText().replace(" (2)", "") + " " + state.asText()
                + (name.asText().startsWith("freshness") ? "" : " " + value.asDouble());
    }

    private static String section(TestDatabase database, String type) {
        TestServer server = database.server();
        return """
                data_source %s:
                  type: %s
                  connection:
                    host: %s
                    port: %d
                    username: %s
                    password: ${%s_PASSWORD}
                    database: %s
                """.formatted(
                        database.name(), type, server.host(), server.port(), server.user(), server, database.name());
    }
}
