package dev.assay.cli.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import picocli.CommandLine;

class ScanCommandTest {
    private static final Clock NOON = Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC);
    private static final Map<TestServer, TestDatabase> databases = new EnumMap<>(TestServer.class);

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Map<String, String> environment = new HashMap<>();
    private String extraKeys = "";

    @BeforeAll
    static void createTables() {
        for (TestServer server : List.of(TestServer.MYSQL, TestServer.POSTGRES)) {
            databases.put(server, server.createDatabase());
            databases
                    .get(server)
                    .execute(
                            "CREATE TABLE users (id INT, email VARCHAR(40), card_number VARCHAR(20), note VARCHAR(40))",
                            "INSERT INTO users VALUES (1, 'ann@example.com', '4111', 'ok'), (2, NULL, '4222', '<b>坏\u001B[2J')");
        }
    }

    @AfterAll
    static void dropTables() {
        databases.values().forEach(TestDatabase::close);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            row_count > 0                             | 0
            max(id) > 0: {filter: id < 0}             | 0
            row_count: {warn: when > 1}               | 1
            row_count: {warn: when > 1}, max(id) < 0  | 2
            max(id) < 0, max(nothing) > 0             | 3
            max(id) < 0, row_cuont > 0                | 3
            """)
    void exitCodeIsTheWorstOutcome(String checks, int code) throws IOException {
        for (TestServer server : List.of(TestServer.MYSQL, TestServer.POSTGRES)) {
            assertThat(scan("-d", name(server), file("checks.yml", "checks for users: [" + checks + "]")))
                    .isEqualTo(code);
        }
    }

    @Test
    void summaryLinesUpVerdictsAndPlacesErrors() throws IOException {
        String checks = file("checks.yml", """
                checks for users:
                  - row_count > ${least}
                  - missing_count(email) = 0: {name: 邮箱必填}
                  - missing_cuont(id) = 0
                """);
        scan("-d", "mysql", "-v", "least=1", checks);
        assertThat(out.toString()).startsWith("""
                users
                  PASS   row_count > 1  2
                  FAIL   邮箱必填       1  (= 0)

                1 passed, 0 warned, 1 failed, 0 skipped, 1 error (1 statement""");
        assertThat(err.toString())
                .isEqualTo(
                        "error: " + checks + ":4:5: Unknown metric 'missing_cuont'. Did you mean 'missing_count'?\n");
    }

    @Test
    void resultsFileHasSodasFields() throws IOException {
        String checks = file("checks.yml", """
                checks for users:
                  - missing_count(email) between 2 and 3:
                      attributes: {team: growth}
                  - max(nothing) > 0
                """);
        scan("-d", "postgres", "-s", "nightly", "-t", "2026-02-28T08:00:00+08:00", "-srf", path("out/r.json"), checks);

        assertThat(json("out/r.json"))
                .containsEntry("definitionName", "nightly")
                .containsEntry("defaultDataSource", "postgres")
                .containsEntry("dataTimestamp", "2026-02-28T00:00:00+00:00")
                .containsEntry("scanStartTimestamp", "2026-03-01T12:00:00+00:00")
                .containsEntry("hasErrors", "true")
                .containsEntry("hasFailures", "true")
                .containsEntry("hasWarnings", "false")
                .containsEntry("checks/0/outcome", "fail")
                .containsEntry("checks/0/table", "users")
                .containsEntry("checks/0/column", "email")
                .containsEntry("checks/0/location/line", "2")
                .containsEntry("checks/0/resourceAttributes/0/value", "growth")
                .containsEntry("checks/0/diagnostics/value", "1")
                .containsEntry("checks/0/diagnostics/fail/lessThan", "2")
                .containsEntry("checks/0/diagnostics/fail/greaterThan", "3")
                .containsEntry("checks/0/metrics/0", json("out/r.json").get("metrics/0/identity"))
                .containsEntry("metrics/0/metricName", "missing_count")
                .containsEntry("logs/0/level", "error")
                .containsKey("queries/0/sql")
                .doesNotContainKey("checks/1/name");
    }

    @Test
    void identityOutlivesAChangeOfVariablesAndOfLine() throws IOException {
        String check = "checks for users:\n  - row_count > ${n}";
        scan("-d", "mysql", "-v", "n=1", "-srf", path("a.json"), file("a.yml", check));
        scan("-d", "mysql", "-v", "n=0", "-srf", path("b.json"), file("b.yml", "\n\n" + check + "\n  - row_count < 9"));
        assertThat(json("a.json").get("checks/0/identity"))
                .isEqualTo(json("b.json").get("checks/0/identity"))
                .isNotEqualTo(json("b.json").get("checks/1/identity"));
    }

    @Test
    void junitFileCountsEveryOutcomeAndStaysWellFormed() throws Exception {
        String checks = file("checks.yml", """
                checks for users:
                  - row_count > 0: {name: "<a> & \\x01"}
                  - row_count > 5
                  - max(id) > 0: {filter: id < 0}
                  - nonsense
                """);
        scan("-d", "mysql", "--junit", path("junit.xml"), checks);
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile());
        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate(
                                "concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped, //testcase/@name, //failure/@message)",
                                xml))
                .isEqualTo("4111<a> &  The value is 2 (> 5).");
    }

    @Test
    void samplesComeOnlyOnRequestAndAreMasked() throws IOException {
        extraKeys = "  sampler: {exclude_columns: {users: ['card%']}}\n";
        String checks = file("checks.yml", "checks for users: [missing_count(email) = 0]");
        scan("-d", "postgres", checks);
        assertThat(out.toString()).doesNotContain("坏");

        scan("-d", "postgres", "--samples", "-srf", path("r.json"), checks);
        assertThat(out.toString()).contains("<b>坏", "***").doesNotContain("4222", "\u001B");
        assertThat(json("r.json")).containsEntry("checks/0/diagnostics/sample/rows/0/2", "***");
    }

    @Test
    void patternAlsoMasksWhatAQueryDerivesFromAColumn() throws IOException {
        extraKeys = "  sampler: {exclude_columns: {users: ['card%']}}\n";
        String query = "SELECT id, TRIM(card_number) AS c FROM users";
        scan(
                "-d",
                "mysql",
                "--samples",
                file("checks.yml", "checks for users:\n- failed rows:\n    fail query: " + query));
        assertThat(out.toString()).contains("***").doesNotContain("4222");
    }

    @ParameterizedTest
    @CsvSource({"mysql, FROM_UNIXTIME(1772366400)", "postgres, TO_TIMESTAMP(1772366400)"})
    void timeZoneMakesTheSessionAgreeWithNow(String source, String noon) throws IOException {
        extraKeys = "  time_zone: Asia/Shanghai\n";
        String filter = noon + " = '${NOW}' AND '${NOW}' = '2026-03-01 20:00:00'";
        assertThat(scan("-d", source, file("checks.yml", "checks for users:\n- row_count = 2:\n    filter: " + filter)))
                .isZero();
    }

    @Test
    void folderGivesItsYamlFilesButNotTheConfigurationOrHiddenOnes() throws IOException {
        file("a.yml", "checks for users: [row_count > 0]");
        file("deep/er/b.YAML", "checks for users: [row_count same as users in postgres]");
        file(".git/c.yml", "broken: [");
        file("notes.txt", "broken: [");
        assertThat(scan("-d", "mysql", folder.toString(), path("a.yml"))).isZero();
        assertThat(out.toString()).contains("2 passed");
    }

    @Test
    void verbosePrintsTheSqlThatExplainForetells() throws IOException {
        String checks = file("checks.yml", "checks for users: [row_count > 0, max(id) > 0]");
        assertThat(run(new ExplainCommand(environment, NOON), "-d", "postgres", checks))
                .isZero();
        String explained = out.toString();
        assertThat(explained).contains("for 2 checks").endsWith("-- 1 statement\n");

        out.getBuffer().setLength(0);
        scan("-d", "postgres", "-V", checks);
        assertThat(out.toString()).contains(explained.substring(explained.indexOf("SELECT"), explained.indexOf(';')));
    }

    @Test
    void explainFailsForACheckThatCouldNotRun() throws IOException {
        String checks = file("checks.yml", "checks for users: [max(nothing) > 0]");
        assertThat(run(new ExplainCommand(environment, NOON), "-d", "mysql", checks))
                .isEqualTo(3);
        assertThat(err.toString()).contains("checks.yml:1:20", "nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            mysq      | ~~                             | Did you mean 'mysql'?
            warehouse | ~~                             | cannot scan the type 'snowflake'
            mysql     | sslmode: sure                  | 'sslmode' must be
            mysql     | max_concurrency: ${LIMIT}      | 'LIMIT' is not set
            mysql     | sampler: {exclude_colums: {}}  | Did you mean 'exclude_columns'?
            """)
    void badConfigurationIsNamedAndStillGivesAResultsFile(String source, String key, String message)
            throws IOException {
        extraKeys = "  " + key + "\n";
        assertThat(scan("-d", source, "-srf", path("r.json"), file("checks.yml", "checks for users: [row_count > 0]")))
                .isEqualTo(3);
        assertThat(err.toString()).contains(message);
        assertThat(json("r.json")).containsEntry("hasErrors", "true");
    }

    @Test
    void unknownConfigurationKeyWarnsAndTheScanGoesOn() throws IOException {
        extraKeys = "  sslmod: require\n";
        assertThat(scan("-d", "mysql", file("checks.yml", "checks for users: [row_count > 0]")))
                .isZero();
        assertThat(err.toString()).startsWith("warning: ").contains("Did you mean 'sslmode'?");
    }

    @Test
    void wrongPasswordIsAnErrorThatDoesNotShowIt() throws IOException {
        environment.put("mysql_PASSWORD", "not-the-one");
        assertThat(scan("-d", "mysql", "-srf", path("r.json"), file("checks.yml", "checks for users: [row_count > 0]")))
                .isEqualTo(3);
        assertThat(out + err.toString() + json("r.json")).contains("ERROR").doesNotContain("not-the-one");
    }

    @Test
    void resultsFileThatCannotBeWrittenIsAnError() throws IOException {
        assertThat(scan(
                        "-d",
                        "mysql",
                        "-srf",
                        folder.toString(),
                        file("checks.yml", "checks for users: [row_count > 0]")))
                .isEqualTo(3);
        assertThat(err.toString()).contains("Cannot write");
    }

    private int scan(String... arguments) throws IOException {
        return run(new ScanCommand(environment, NOON), arguments);
    }

    private int run(Object command, String... arguments) throws IOException {
        StringBuilder configuration = new StringBuilder("data_source warehouse:\n  type: snowflake\n");
        databases.forEach((server, database) -> {
            environment.putIfAbsent(name(server) + "_PASSWORD", server.password());
            configuration.append(String.join(
                    "\n  ",
                    "data_source " + name(server) + ":",
                    "type: " + name(server),
                    "connection: {host: " + server.host() + ", port: '" + server.port() + "'}",
                    "username: " + server.user(),
                    "password: ${" + name(server) + "_PASSWORD}",
                    "database: " + database.name() + "\n" + extraKeys));
        });
        String[] all = Stream.concat(
                        Stream.of("-c", file("configuration.yml", configuration.toString())), Stream.of(arguments))
                .toArray(String[]::new);
        return new CommandLine(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(all);
    }

    private static String name(TestServer server) {
        return server.name().toLowerCase(Locale.ROOT);
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private String file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** Each value of a JSON file, by its path. */
    private Map<String, String> json(String name) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser =
                new JsonFactory().createParser(folder.resolve(name).toFile())) {
            while (parser.nextToken() != null) {
                if (parser.currentToken().isScalarValue()) {
                    values.put(
                            parser.getParsingContext()
                                    .pathAsPointer()
                                    .toString()
                                    .substring(1),
                            parser.getText());
                }
            }
        }
        return values;
    }
}
