package dev.assay.cli.soda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.CommandFailure;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Reads folders with {@code --print}, which needs no master. */
class ImportSodaCommandTest {
    private static TestDatabase shop;
    private static TestDatabase warehouse;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeAll
    static void createTables() {
        shop = TestServer.MYSQL.createDatabase();
        shop.execute("CREATE TABLE orders (id INT, email TEXT)", "CREATE TABLE shared (id INT)");
        warehouse = TestServer.POSTGRES.createDatabase();
        warehouse.execute(
                "CREATE TABLE facts (id INT)",
                "CREATE TABLE shared (id INT)",
                "CREATE SCHEMA old",
                "CREATE TABLE old.facts (id INT)");
    }

    @AfterAll
    static void dropTables() {
        shop.close();
        warehouse.close();
    }

    @Test
    void eachFileGoesToTheSourceOfItsFolderOrOfItsTables() throws IOException {
        write(
                "conf/configuration.yml",
                source("shop", shop) + source("warehouse", warehouse) + "data_source cloud:\n  type: snowflake\n");
        write("checks/a.yml", "checks for orders:\n  - row_count > 1\n");
        write("checks/b.yml", "checks for FACTS:\n  - row_count > 2\n");
        write("checks/warehouse/c.yaml", "checks for shared:\n  - row_count > 3\n");
        write("checks/d.yml", "checks for shared:\n  - row_count > 4\n");
        write("checks/cloud/e.yml", "checks for shared:\n  - row_count > 5\n");

        assertThat(run()).isZero();

        assertThat(out.toString())
                .containsSubsequence(
                        "password: ${?MYSQL_PASSWORD}",
                        "name: shop." + shop.name() + ".orders",
                        "row_count > 1",
                        "name: warehouse.public.facts",
                        "row_count > 2",
                        "name: warehouse.public.shared",
                        "row_count > 3")
                .doesNotContain("row_count > 4", "row_count > 5");
        assertThat(err.toString())
                .contains(
                        "Not converted: 3",
                        "d.yml:1:1: This file could be for shop or warehouse",
                        "e.yml:1:1: Its data source, cloud, cannot be used",
                        "'snowflake'");
    }

    @Test
    void whatCannotBeStoredIsListedWithItsLineAndSpoilsNothingElse() throws IOException {
        write("configuration.yml", source("warehouse", warehouse));
        write("checks.yml", """
                checks for facts:
                  - row_count > 0
                  - row_cuont > 0
                  - row_count > ${UNSET}0
                  - row_count same as orders in shop
                checks for fatcs:
                  - row_count > 0
                checks for old.facts:
                  - values in (id) must exist in shared (id)
                  - values in (id) must exist in public.shared (id)
                for each dataset T:
                  datasets: [none%]
                  checks:
                    - row_count > 0
                """);

        assertThat(run()).isZero();

        assertThat(out.toString()).contains("include_db_list: [old, public]", "public.shared (id)", "row_count > 0");
        assertThat(err.toString())
                .containsSubsequence(
                        "Not converted: 6",
                        "checks.yml:3:",
                        "checks.yml:4:5: The variable 'UNSET' is not set",
                        "checks.yml:5:5: The configuration has no usable data source shop",
                        "checks.yml:7:5: warehouse has no table fatcs",
                        "checks.yml:9:5: A stored check would look for shared in old",
                        "checks.yml:14:7: Its 'for each' matches no table");
    }

    @Test
    void theSamplersMasksAndTheTimeZoneGoToTheDatasets() throws IOException {
        write(
                ".soda/configuration.yml",
                source("shop", shop)
                        + "  time_zone: '+08:00'\n  sampler:\n    exclude_columns:\n      orders: [em%]\n");
        write("checks.yml", "checks for orders:\n  - row_count > 0:\n      filter: id > ${day}\n");

        assertThat(run("-v", "day=${ds:yyyyMMdd}")).isZero();

        assertThat(out.toString()).contains("time_zone: Etc/GMT-8", "masked_columns: [email]", "day: ${ds:yyyyMMdd}");
    }

    @Test
    void twoFilesThatDisagreeOnASourceNeedAChoice() throws IOException {
        write("dev.yml", source("main", shop));
        write("prod.yml", source("main", warehouse));
        write("checks.yml", "checks for shared:\n  - row_count > 0\n");

        assertThat(run()).isEqualTo(3);
        assertThat(err.toString()).contains("dev.yml declares main otherwise", "-c");
        assertThat(run("-c", folder.resolve("prod.yml").toString())).isZero();
        assertThat(out.toString()).contains("name: main.public.shared");
    }

    private static String source(String name, TestDatabase database) {
        TestServer server = database.server();
        return """
                data_source %s:
                  type: %s
                  host: %s
                  port: %d
                  username: %s
                  password: ${%s_PASSWORD}
                  database: %s
                """.formatted(
                        name,
                        server.name().toLowerCase(Locale.ROOT),
                        server.host(),
                        server.port(),
                        server.user(),
                        server,
                        database.name());
    }

    private void write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }

    private int run(String... flags) {
        Map<String, String> environment = Map.of(
                "MYSQL_PASSWORD", TestServer.MYSQL.password(), "POSTGRES_PASSWORD", TestServer.POSTGRES.password());
        return new CommandLine(new ImportSodaCommand(environment))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    assertThat(failure).isInstanceOf(CommandFailure.class);
                    return 3;
                })
                .execute(Stream.concat(Stream.of(folder.toString(), "--print"), Stream.of(flags))
                        .toArray(String[]::new));
    }
}
