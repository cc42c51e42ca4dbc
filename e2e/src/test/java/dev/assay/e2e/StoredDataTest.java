package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens a backup of each release's database with today's services. docs/contributing.md says how to add one. */
class StoredDataTest {
    private static final String KEY = "c3RvcmVkLWZvcm1hdC10ZXN0LWtleS0wMDAwMDAwMDA=";
    private static final String TOKEN = "token-of-the-stored-database";

    /** What the services change by themselves once they run. */
    private static final Pattern WORKING_STATE =
            Pattern.compile("(job|job_output|worker|delivery_lane|send_window)\\..*|.*\\.(sealed_.*|next_.*)");

    static List<Path> backups() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/stored"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("backups")
    void everyValueSurvivesTheMigrationsAndIsServed(Path backup) throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase()) {
            Map<String, String> environment = new HashMap<>(database.asMetadataEnvironment());
            Command.run(environment, Command.ASSAY, "restore", backup.toString())
                    .expect(0);
            // Nothing falls due, however old the backup has become.
            database.execute("UPDATE dataset SET next_run_at = NULL", "UPDATE data_source SET next_scan_at = NULL");
            Map<String, List<String>> before = new TreeMap<>();
            rowQueries(database).forEach(query -> before.put(query, database.column(query)));
            List<String> results = database.column("SELECT CONCAT(id, ' ', LOWER(state)) FROM result");
            environment.putAll(Map.of("ASSAY_OLD_ENCRYPTION_KEYS", KEY, "ASSAY_ADMIN_TOKEN", TOKEN));
            environment.put("ASSAY_SERVICE_JAVA_OPTS", String.join(" ", Build.UNVERIFIED_CLASSES));

            try (Installation installation = new Installation("stored", environment, "--workers", "0")) {
                installation.start();

                before.forEach((query, rows) -> assertThat(new HashSet<>(database.column(query)).containsAll(rows))
                        .as(query)
                        .isTrue());
                assertThat(installation.read("logs/master.log"))
                        .containsPattern("Moved [1-9]")
                        .doesNotContain("no known key");
                assertThat(installation
                                .assay("get", "results", "--history", "--json")
                                .expect(0)
                                .records())
                        .map(StoredDataTest::idAndState)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(results);
                Rest rest = new Rest(installation);
                for (Rest.Route route : Rest.Route.all()) {
                    if (route.verb().equals("GET")) {
                        assertThat(rest.asAdmin("GET", route.pathWith("1"), "").statusCode())
                                .as("%s", route)
                                .isIn(200, 400, 404);
                    }
                }
                Rest.json(rest.send(
                        "POST",
                        "/session",
                        "",
                        "{\"name\": \"admin\", \"password\": \"password-of-the-stored-database\"}"));
            }
        }
    }

    private static String idAndState(JsonNode result) {
        return result.get("id").asText() + " " + result.get("state").asText();
    }

    /** For each table, a query that sums up each row by the columns that the table has now. */
    private static List<String> rowQueries(TestDatabase database) {
        return database.column("""
                        SELECT CONCAT(table_name, '.', column_name) FROM information_schema.columns
                        WHERE table_schema = DATABASE() ORDER BY table_name, ordinal_position""").stream()
                .filter(column -> !WORKING_STATE.matcher(column).matches())
                .collect(Collectors.groupingBy(
                        column -> column.substring(0, column.indexOf('.')),
                        Collectors.mapping(
                                column -> "IFNULL(CAST(" + column + " AS BINARY), 'NULL')", Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(table -> "SELECT SHA2(CONCAT_WS('|', " + table.getValue() + "), 256) FROM " + table.getKey())
                .toList();
    }
}
