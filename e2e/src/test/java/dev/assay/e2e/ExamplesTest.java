package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs the programs in {@code examples}. Alone, since it kills the master. */
@Isolated
@ExtendWith(SharedInstallation.class)
class ExamplesTest {
    private static final Path EXAMPLES = Command.ROOT.resolve("examples");

    private final Installation installation;

    @TempDir
    Path folder;

    ExamplesTest(Installation installation) {
        this.installation = installation;
    }

    @Test
    void nodeClientWaitsAtTheGateAndFollowsResultsAcrossAMastersDeath() throws IOException, SQLException {
        try (TestDatabase database = TestServer.POSTGRES.createDatabase()) {
            database.execute("CREATE TABLE orders (id INT)", "INSERT INTO orders VALUES (1), (NULL)");
            String dataset = Sources.dataset(database, "orders");
            installation
                    .apply(Sources.yaml(database) + "datasets: [{name: " + dataset + ", is_active: false}]\n")
                    .expect(0);
            Process follower = follow(dataset);
            try {
                assertThat(gate(dataset, "row_count > 0").expect(0).out()).contains("PASS: 1 pass");
                await().until(() -> followed().size() == 1);

                assertThat(gateAcrossAKill(database, dataset).expect(1).out()).contains("FAIL: 1 fail, 1 pass");
                await().until(() -> followed().size() >= 3);
            } finally {
                stop(follower);
            }
            assertThat(folder.resolve("errors")).content().contains("Reconnecting");

            // These come while nobody follows, and once, though they are asked for twice.
            String[] backfill = {
                "run", dataset, "--from", "2024-03-01", "--to", "2024-03-05", "--request-id", "march", "--wait"
            };
            assertThat(installation.assay(backfill).expect(2).out())
                    .isEqualTo(installation.assay(backfill).out());
            List<String> stored = installation
                    .assay("get", "results", "--dataset", dataset, "--history", "--json")
                    .column("id");
            follower = follow(dataset);
            try {
                await().until(() -> followed().size() >= stored.size());
            } finally {
                stop(follower);
            }

            assertThat(stored).hasSize(1 + 2 + 10);
            assertThat(followed()).containsExactlyInAnyOrderElementsOf(stored);
        }
    }

    @Test
    void javaClientNeedsOnlyTheProtoJarAndGrpc() {
        List<String> testPath = List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
        String proto =
                Run.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        String clientPath = Stream.concat(
                        Stream.of(folder.toString(), proto),
                        testPath.stream().filter(jar -> jar.matches(".*/(io/grpc|io/perfmark|com/google)/.*")))
                .collect(Collectors.joining(File.pathSeparator));
        String source = EXAMPLES.resolve("java/src/main/java/example/Gate.java").toString();

        // This module depends on the proto jar as a client does.
        assertThat(testPath)
                .anyMatch(jar -> jar.contains("grpc-stub"))
                .noneMatch(jar -> jar.matches(".*/io/(quarkus|smallrye|vertx)/.*"));
        assertThat(Run.class.getResource("/assay/v1/run.proto")).isNotNull();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-Xlint:all,-classfile,-path",
                                "-Werror",
                                "-cp",
                                clientPath,
                                "-d",
                                folder.toString(),
                                source))
                .isZero();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        assertThat(Command.run(
                                client(),
                                java,
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                clientPath,
                                "example.Gate",
                                "rds_demo.shop.products")
                        .expect(0)
                        .out())
                .contains("PASS: ");
    }

    /** The run is held in its middle until the master is dead, so its results are made while there is none. */
    private Command gateAcrossAKill(TestDatabase database, String dataset) throws SQLException {
        CompletableFuture<Command> waiting;
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("LOCK TABLE orders");
            waiting = CompletableFuture.supplyAsync(
                    () -> gate(dataset, "missing_count(id) = 0"), task -> new Thread(task).start());
            await().until(() ->
                    database.number("SELECT COUNT(*) FROM pg_locks WHERE NOT granted AND relation = 'orders'::regclass")
                            > 0);
            ProcessHandle master = installation.process("master");
            master.destroyForcibly();
            master.onExit().join();
        }
        assertThat(waiting.join().err()).contains("Trying again");
        return waiting.join();
    }

    private Command gate(String dataset, String check) {
        return Command.run(client(), "node", EXAMPLES.resolve("node/gate.js").toString(), dataset, check);
    }

    private Process follow(String dataset) throws IOException {
        String script = EXAMPLES.resolve("node/follow.js").toString();
        return Command.builder(
                        client(), "node", script, folder.resolve("cursor").toString(), dataset)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("results").toFile()))
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("errors").toFile()))
                .start();
    }

    private List<String> followed() throws IOException {
        return Files.readAllLines(folder.resolve("results")).stream()
                .map(line -> line.split("\t", -1)[0])
                .toList();
    }

    private Map<String, String> client() {
        return Map.of("ASSAY_SERVER", installation.server(), "ASSAY_TOKEN", installation.read("admin.token"));
    }

    private static void stop(Process process) {
        process.destroy();
        process.onExit().join();
    }
}
