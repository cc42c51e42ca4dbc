package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/** Alone, since the worker that it kills would hold other tests' jobs. */
@Isolated
@ExtendWith(SharedInstallation.class)
class WorkerCrashTest {
    @Test
    void runOfAKilledWorkerIsFinishedWithOneResultForEachTask(Installation installation)
            throws IOException, SQLException {
        try (TestDatabase database = TestServer.POSTGRES.createDatabase()) {
            database.execute("CREATE TABLE orders (id INT)", "CREATE TABLE gate (id INT)");
            String dataset = Sources.dataset(database, "orders");
            installation.apply(Sources.yaml(database) + """
                    datasets:
                      - name: %s
                        is_active: false
                        checks:
                          - {name: quick, check_yml: row_count = 0}
                          - name: held
                            check_yml: |
                              gated = 0:
                                gated query: SELECT COUNT(*) FROM gate
                    """.formatted(dataset)).expect(0);

            String name;
            ProcessHandle victim;
            try (Connection connection = database.connect();
                    Statement statement = connection.createStatement()) {
                // The lock holds the run in its middle for as long as the test needs.
                connection.setAutoCommit(false);
                statement.execute("LOCK TABLE gate");
                installation.assay("run", dataset).expect(0);
                await().until(() -> database.number(
                                "SELECT COUNT(*) FROM pg_locks WHERE NOT granted AND relation = 'gate'::regclass")
                        > 0);
                name = installation.get("tasks", dataset).column("worker_name").get(0);
                victim = installation.process(name);
                victim.destroyForcibly();
                victim.onExit().join();
            }

            await().untilAsserted(
                            () -> assertThat(installation.get("tasks", dataset).column("state"))
                                    .containsExactly("success", "success"));
            Command results = installation.assay("get", "results", "--dataset", dataset, "--history", "--json");
            assertThat(results.column("check_name")).containsExactlyInAnyOrder("quick", "held");
            assertThat(results.column("state")).containsOnly("pass");
            assertThat(installation.get("tasks", dataset).column("retry_number"))
                    .contains("1");
            assertThat(installation.process(name).pid()).isNotEqualTo(victim.pid());
            assertThat(Http.PLAIN
                            .get(installation.address(1) + "/q/metrics", installation.read("metrics.token"))
                            .body())
                    .containsPattern("assay_lease_expiries_total [1-9]");
            assertThat(installation.read("logs/master.log"))
                    .contains("\"run_id\":\"" + results.column("run_id").get(0) + "\"");
        }
    }
}
