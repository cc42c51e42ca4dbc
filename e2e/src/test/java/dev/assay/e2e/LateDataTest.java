package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedInstallation.class)
class LateDataTest {
    private static final int ABSENT = 5;
    private static final int SPOILED = 9;

    // A zone in which it is about noon, so that no day ends during the test.
    private final ZoneId zone = ZoneId.of(String.format(
            Locale.ROOT, "Etc/GMT%+d", LocalTime.now(ZoneOffset.UTC).getHour() - 12));

    @ParameterizedTest
    @EnumSource(TestServer.class)
    void aLostDayIsReportedAndOnlyChangedDaysAreCheckedAgain(TestServer server, Installation assay) throws IOException {
        List<String> calls = new CopyOnWriteArrayList<>();
        HttpServer scheduler = receiver(calls);
        try (TestDatabase database = server.createDatabase()) {
            database.execute("CREATE TABLE orders (id INT, order_date DATE, email VARCHAR(40))"
                    + (server == TestServer.TRINO ? " WITH (partitioning = ARRAY['order_date'])" : ""));
            insert(database, "'a@example.com'", IntStream.rangeClosed(1, 14).filter(ago -> ago != ABSENT));
            String dataset = Sources.dataset(database, "orders");
            String schema = server == TestServer.TRINO ? "    db_name: " + database.schema() + "\n" : "";
            assay.apply(Sources.yaml(database)
                            + schema
                            + """
                    channels:
                      - {name: %1$s, type: webhook, url: "http://127.0.0.1:%2$d/", secret: shared-with-the-scheduler}
                    datasets:
                      - name: %3$s
                        time_zone: %4$s
                        partitioning: {column: order_date, reprocess_channel: %1$s}
                        checks:
                          - {name: email, check_yml: missing_count(email) = 0}
                    """.formatted(
                                    database.name(), scheduler.getAddress().getPort(), dataset, zone))
                    .expect(0);

            List<String> first =
                    results(assay.assay("run", dataset, "--wait", "--json").expect(2));
            assertThat(first)
                    .hasSize(14)
                    .filteredOn(result -> !result.endsWith("email pass"))
                    .containsExactly(ABSENT + " partition arrives (built in) fail");
            Command lost =
                    assay.assay("get", "partitions", "--dataset", dataset, "--state", "missing,changed", "--json");
            assertThat(lost.column("partition")).containsExactly(day(ABSENT).toString());
            assertThat(lost.column("state")).containsExactly("missing");

            // Each trigger's own run is of yesterday.
            insert(database, "'late@example.com'", IntStream.of(ABSENT));
            assertThat(results(assay.assay("run", dataset, "--wait", "--json").expect(0)))
                    .containsExactly(
                            ABSENT + " email pass", ABSENT + " partition arrives (built in) pass", "1 email pass");

            insert(database, "NULL", IntStream.of(SPOILED, SPOILED));
            Command spoiled = assay.assay("run", dataset, "--wait", "--json").expect(2);
            assertThat(results(spoiled)).containsExactly(SPOILED + " email fail", "1 email pass");
            assertThat(spoiled.column("result_value")).containsExactly("2", "0");

            Map<Long, Long> reads = assay.get("tasks", dataset).records().stream()
                    .filter(task -> task.required("check_name").asText().equals("email"))
                    .collect(Collectors.groupingBy(this::daysAgo, Collectors.counting()));
            assertThat(reads)
                    .hasSize(14)
                    .allSatisfy((ago, count) -> assertThat(count)
                            .as("checks of day %d", ago)
                            .isEqualTo(ago == 1 ? 3 : ago == SPOILED ? 2 : 1));
            assertThat(results(assay.assay("get", "results", "--dataset", dataset, "--history", "--json")))
                    .contains(SPOILED + " email pass", SPOILED + " email fail");
            assertThat(assay.get("partitions", dataset).column("state"))
                    .hasSize(14)
                    .containsOnly("ok");
            await().untilAsserted(() -> assertThat(
                            assay.get("incidents", dataset).records())
                    .extracting(incident -> incident.required("check_name").asText() + " "
                            + incident.required("state").asText())
                    .containsExactlyInAnyOrder("partition arrives (built in) resolved", "email open"));
            await().until(() -> calls.size() >= 3);
            assertThat(calls)
                    .allMatch(call -> call.startsWith("sha256=") && call.contains(dataset))
                    .satisfiesExactlyInAnyOrder(
                            call -> assertThat(call).contains(day(ABSENT) + "\",\"state\":\"missing"),
                            call -> assertThat(call).contains(day(ABSENT) + "\",\"state\":\"changed"),
                            call -> assertThat(call).contains(day(SPOILED) + "\",\"state\":\"changed"));
        } finally {
            scheduler.stop(0);
        }
    }

    /** Keeps the signature and the body of each call. */
    private static HttpServer receiver(List<String> calls) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            calls.add(exchange.getRequestHeaders().getFirst("X-Assay-Signature") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        return server;
    }

    private void insert(TestDatabase database, String email, IntStream daysAgo) {
        database.execute(daysAgo.mapToObj(ago -> "(%d, DATE '%s', %s)".formatted(ago, day(ago), email))
                .collect(joining(", ", "INSERT INTO orders VALUES ", "")));
    }

    private List<String> results(Command command) {
        return command.records().stream()
                .map(result ->
                        daysAgo(result) + " " + result.required("check_name").asText() + " "
                                + result.required("state").asText())
                .toList();
    }

    private long daysAgo(JsonNode record) {
        Instant date = Instant.parse(record.required("execution_date").asText());
        return ChronoUnit.DAYS.between(LocalDate.ofInstant(date, zone), day(0));
    }

    private LocalDate day(int ago) {
        return LocalDate.now(zone).minusDays(ago);
    }
}
