package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.testkit.WeComStandIn;
import java.io.IOException;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Order(2)
@ExtendWith(SharedInstallation.class)
class OnCallTest {
    @Test
    void silencedFailureIsToldWhenItsSilenceEndsAndThenHandledFromTheCommandLine(Installation installation)
            throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase();
                WeComStandIn weCom = WeComStandIn.start()) {
            database.execute("CREATE TABLE refunds (id INT)");
            String dataset = Sources.dataset(database, "refunds");
            installation
                    .apply(Sources.yaml(database) + """
                    channels:
                      - {name: finance, type: wecom, url: "%s"}
                    datasets:
                      - name: %s
                        is_active: false
                        checks:
                          - {name: has rows, check_yml: row_count > 0}
                    alert_rules:
                      - name: refunds
                        match: {datasets: %<s}
                        alert_list: finance
                        template: "Runbook 7 covers {{check_name}}"
                    """.formatted(weCom.robotUrl("robot"), dataset))
                    .expect(0);
            String silenced = installation
                    .assay("silence", "--dataset", dataset, "--check", "has rows", "--for", "2h", "--reason", "reload")
                    .expect(0)
                    .out();

            installation.assay("run", dataset, "--wait").expect(2);
            String id = await().until(
                            () -> installation.get("incidents", dataset).column("id"), ids -> !ids.isEmpty())
                    .get(0);
            assertThat(weCom.messages()).isEmpty();

            installation.assay("silence", "--end", silenced.split(" ", -1)[1]).expect(0);
            await().until(() -> weCom.messages().size() == 1);
            installation.assay("acknowledge", id, "-m", "looking").expect(0);
            installation.assay("resolve", id).expect(0);
            await().until(() -> weCom.messages().size() == 2);

            assertThat(weCom.contents("robot").get(0)).contains("Runbook 7 covers has rows");
            assertThat(weCom.contents("robot").get(1)).contains("Resolved", "admin");
            assertThat(installation.assay("incident", id).expect(0).out())
                    .containsSubsequence(
                            "is resolved", "silenced: reload", "alerted: finance", "acknowledged by admin: looking");
        }
    }
}
