package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedInstallation.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BadInputTest {
    record Mistake(String right, String wrong, int line, String cause) {}

    private final Installation installation;
    private final TestDatabase database = TestServer.MYSQL.createDatabase();
    private final String file = Sources.yaml(database) + """
            datasets:
              - name: %s
                schedule_interval: "0 6 * * *"
                checks:
                  - name: first
                    check_yml: row_count > 0
                  - name: second
                    check_yml: missing_count(id) = 0
                    alert_list: [team@example.com]
            """.formatted(Sources.dataset(database, "orders"));

    BadInputTest(Installation installation) {
        this.installation = installation;
        database.execute("CREATE TABLE orders (id INT)");
    }

    @AfterAll
    void dropDatabase() {
        database.close();
    }

    List<Mistake> mistakes() {
        return List.of(
                new Mistake("${MYSQL_PASSWORD}", "not-the-password", 7, "password"),
                new Mistake("port: " + database.server().port(), "port: " + Installation.freePorts(), 4, "host"),
                new Mistake(".orders", ".ordres", 10, "ordres"),
                new Mistake("0 6 * * *", "0 25 * * *", 11, "schedule_interval"),
                new Mistake("name: second", "name: first", 15, "first"),
                new Mistake("missing_count", "missing_cuont", 16, "missing_count"),
                new Mistake("team@example.com", "nightshift", 17, "nightshift"),
                new Mistake("        alert_list", "\talert_list", 17, "tab"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void mistakeIsNamedAtItsLineAndNothingIsApplied(Mistake mistake) throws IOException {
        Command apply = installation.apply(file.replace(mistake.right(), mistake.wrong()));

        assertThat(apply.expect(3).err())
                .containsPattern("assay.yml:" + mistake.line() + ":\\d+: ")
                .contains(mistake.cause())
                .doesNotContain("not-the-password", database.server().password(), "\tat ");
        assertNothingApplied();
    }

    @Test
    void dryRunListsTheChangesAndMakesNone() throws IOException {
        assertThat(installation.apply(file, "--dry-run").expect(0).out())
                .contains("would have created data source " + database.name(), "Dry run");
        assertNothingApplied();
    }

    @Test
    void unknownDatasetIsAnErrorRatherThanAnEmptyList() {
        assertThat(installation
                        .assay("get", "results", "--dataset", "a.b.c")
                        .expect(3)
                        .err())
                .contains("a.b.c");
        assertThat(installation.assay("run", "a.b.c").expect(3).err()).contains("a.b.c");
    }

    @Test
    void wrongTokenOrServerIsNamed() {
        Command wrongToken = installation.assay(Map.of("ASSAY_TOKEN", "wrong"), "get", "sources");
        Command wrongServer =
                installation.assay(Map.of("ASSAY_SERVER", "127.0.0.1:" + Installation.freePorts()), "get", "sources");

        assertThat(wrongToken.expect(3).err()).contains("ASSAY_TOKEN");
        assertThat(wrongServer.expect(3).err()).contains("ASSAY_SERVER");
    }

    @Test
    void portInUseIsNamedBeforeAnythingStarts(@TempDir Path directory) throws IOException {
        int first = Installation.freePorts();
        try (ServerSocket taken = new ServerSocket(first + 1, 1, InetAddress.getLoopbackAddress())) {
            Command up = installation.assay(Build.up(directory, first, List.of()));

            assertThat(up.expect(3).err()).contains("port " + taken.getLocalPort(), "in use");
            assertThat(directory.resolve("pids")).isEmptyDirectory();
        }
    }

    @Test
    void secondUpOnTheSameDirectoryLeavesTheFirstAlone() {
        Command up = installation.assay(Build.up(installation.directory(), Installation.freePorts(), List.of()));

        assertThat(up.expect(3).err()).contains("another 'assay up' is running");
        assertThat(installation.process("master").isAlive()).isTrue();
    }

    private void assertNothingApplied() {
        assertThat(installation.assay("get", "sources", "--json").expect(0).column("name"))
                .doesNotContain(database.name());
    }
}
