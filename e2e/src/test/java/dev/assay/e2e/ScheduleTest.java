package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** First to start, since it waits for the clock. */
@Order(1)
@ExtendWith(SharedInstallation.class)
class ScheduleTest {
    @Test
    void twoMastersMakeOneRunAMinuteAndFindANewTable(Installation first) throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase();
                Installation second = new Installation("second", first.sharedMetadata(), "--workers", "0")) {
            second.start();
            assertThat(second.directory().resolve("db")).doesNotExist();
            database.execute("CREATE TABLE ticks (id INT)");
            String dataset = Sources.dataset(database, "ticks");
            second.apply(Sources.yaml(database) + """
                        schedule_interval: "* * * * *"
                    datasets:
                      - name: %s
                        schedule_interval: "* * * * *"
                        checks:
                          - check_yml: row_count = 0
                    """.formatted(dataset)).expect(0);
            database.execute("CREATE TABLE later (id INT)");

            await().pollInterval(Duration.ofSeconds(4))
                    .until(() -> first.get("results", dataset).records().size() >= 2);

            List<Instant> dates = first.get("tasks", dataset).column("execution_date").stream()
                    .map(Instant::parse)
                    .sorted()
                    .toList();
            assertThat(dates)
                    .hasSizeGreaterThanOrEqualTo(2)
                    .isEqualTo(Stream.iterate(dates.get(0), date -> date.plusSeconds(60))
                            .limit(dates.size())
                            .toList());
            assertThat(second.get("datasets", Sources.dataset(database, "later"))
                            .column("table_name"))
                    .containsExactly("later");
            first.apply(Sources.yaml(database) + "    is_active: false\n").expect(0);
        }
    }
}
