package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.Mailpit;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.testkit.WeComStandIn;
import java.io.IOException;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Order(2)
@ExtendWith(SharedInstallation.class)
class AlertsTest {
    private static final String ADDRESS = "data-oncall@example.com";

    @Test
    void failureReachesEmailAtOnceAndWeComWhenItIsBack(Installation installation, Mailpit mail) throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase();
                WeComStandIn weCom = WeComStandIn.start()) {
            database.execute("CREATE TABLE orders (email TEXT)", "INSERT INTO orders VALUES (NULL), (NULL), ('a')");
            String dataset = Sources.dataset(database, "orders");
            installation
                    .apply(Sources.yaml(database) + """
                    channels:
                      - {name: oncall, type: wecom, url: "%s"}
                    datasets:
                      - name: %s
                        is_active: false
                        checks:
                          - name: email is present
                            check_yml: missing_count(email) = 0
                            owner: growth-team
                            alert_list: [oncall, %s]
                    """.formatted(weCom.robotUrl("robot"), dataset, ADDRESS))
                    .expect(0);
            weCom.takeDown();

            String id = installation
                    .assay("run", dataset, "--wait", "--json")
                    .expect(2)
                    .column("id")
                    .get(0);

            String[] facts = {"email is present", "orders", "growth-team", installation.url() + "/results/" + id};
            await().until(() -> !mail.messagesTo(ADDRESS).isEmpty());
            assertThat(mail.messagesTo(ADDRESS).get(0).text()).contains(facts);
            assertThat(installation.get("results", dataset).column("alert_tag")).containsExactly("pending");

            weCom.bringBack();

            await().until(() ->
                    installation.get("results", dataset).column("alert_tag").contains("sent"));
            assertThat(weCom.contents("robot")).singleElement().asString().contains(facts);
            assertThat(mail.messagesTo(ADDRESS)).hasSize(1);
            assertThat(installation.get("incidents", dataset).column("state")).containsExactly("open");
        }
    }
}
