package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.testkit.WeComStandIn;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Alerts across real processes with default settings. Only {@code bin/test e2e -Dtest=AlertsBenchmark} runs it. */
class AlertsBenchmark {
    private static final int TABLES = 200;
    private static final int CHECKS_A_TABLE = 5;
    private static final int LONE_FAILURES = 40;
    // Lone failures come faster here than one robot may be written to.
    private static final int LONE_ROBOTS = 4;
    private static final Pattern LINK = Pattern.compile("http://[\\w.:]+/(results|messages)/(\\d+)");
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private static TestDatabase database;
    private static WeComStandIn weCom;
    private static Installation installation;

    @BeforeAll
    static void start() throws IOException {
        database = TestServer.MYSQL.createDatabase();
        weCom = WeComStandIn.start();
        installation = new Installation("alerts", Map.of());
        installation.start();
        StringBuilder file = new StringBuilder(Sources.yaml(database)).append("channels:\n");
        for (int robot = 0; robot <= LONE_ROBOTS; robot++) {
            file.append(
                    "  - {name: robot%d, type: wecom, url: \"%s\"}\n".formatted(robot, weCom.robotUrl("key" + robot)));
        }
        file.append("datasets:\n");
        for (int table = 0; table < TABLES; table++) {
            file.append(emptyTable("storm_" + table, CHECKS_A_TABLE, 0));
        }
        for (int table = 0; table < LONE_FAILURES; table++) {
            file.append(emptyTable("lone_" + table, 1, 1 + table % LONE_ROBOTS));
        }
        file.append(emptyTable("after_storm", 1, 0));
        installation.apply(file.toString()).expect(0);
    }

    @AfterAll
    static void stop() {
        installation.close();
        weCom.close();
        database.close();
    }

    @Test
    void loneFailureArrivesWithinTwoSeconds() throws Exception {
        Random random = new Random(1);
        List<Long> fromResult = new ArrayList<>();
        List<Long> fromTrigger = new ArrayList<>();
        for (int table = 0; table < LONE_FAILURES; table++) {
            // Or each would start just after the beat that sent the one before.
            Thread.sleep(random.nextInt(1000));
            Instant triggered = Instant.now();
            Instant arrived = failAlone("lone_" + table);
            fromTrigger.add(Duration.between(triggered, arrived).toMillis());
            fromResult.add(
                    Duration.between(resultTime("lone_" + table), arrived).toMillis());
        }
        System.out.printf(
                "%d lone failures, ms to WeCom. From the stored result: p50 %d, p95 %d. From the trigger: p50 %d, p95 %d%n",
                LONE_FAILURES,
                percentile(fromResult, 50),
                percentile(fromResult, 95),
                percentile(fromTrigger, 50),
                percentile(fromTrigger, 95));
        assertThat(percentile(fromResult, 95)).isLessThan(2000);
    }

    @Test
    void thousandFailuresInAMinuteTakeAtMostTenMessages() throws Exception {
        Instant start = Instant.now();
        for (int table = 0; table < TABLES; table++) {
            Instant due = start.plusMillis(58_000L * table / TABLES);
            Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
            trigger("storm_" + table);
        }
        List<JsonNode> failures = awaitTold("fail");
        List<String> alerts = weCom.contents("key0");
        List<String> accounted = new ArrayList<>();
        for (String message : alerts) {
            accounted.addAll(resultsIn(message));
        }
        List<Instant> times = failures.stream()
                .map(result -> Instant.parse(result.get("create_time").asText()))
                .toList();
        System.out.printf(
                "%d failures within %d s: %d WeCom messages, at seconds %s, which account for %d%n",
                failures.size(),
                Duration.between(Collections.min(times), Collections.max(times)).toSeconds(),
                alerts.size(),
                weCom.messages().stream()
                        .filter(message -> message.key().equals("key0"))
                        .map(message -> Duration.between(start, message.time()).toSeconds())
                        .toList(),
                accounted.size());
        assertThat(alerts).hasSizeLessThanOrEqualTo(10);
        assertThat(accounted)
                .containsExactlyInAnyOrderElementsOf(failures.stream()
                        .map(result -> result.get("id").asText())
                        .toList());

        Instant arrived = failAlone("after_storm");
        long lone = Duration.between(resultTime("after_storm"), arrived).toMillis();
        System.out.printf("A lone failure for the same robot, straight after the storm: %d ms%n", lone);

        for (int table = 0; table < TABLES; table++) {
            database.execute("INSERT INTO storm_" + table + " VALUES (1)");
            trigger("storm_" + table);
        }
        awaitTold("pass");
        List<JsonNode> incidents = ofStorm(list("incidents", ""));
        System.out.printf(
                "Recovery: %d more messages for %d incidents%n",
                weCom.contents("key0").size() - alerts.size() - 1, incidents.size());
        assertThat(incidents)
                .hasSize(TABLES * CHECKS_A_TABLE)
                .allMatch(incident -> incident.get("state").asText().equalsIgnoreCase("resolved"));
        assertThat(weCom.refusals()).isEmpty();
    }

    private static String emptyTable(String table, int checks, int robot) {
        database.execute("CREATE TABLE " + table + " (id INT)");
        return IntStream.range(0, checks)
                .mapToObj(check ->
                        "      - {name: rows %d, check_yml: row_count between 1 and %d, alert_list: [robot%d]}\n"
                                .formatted(check, check + 10, robot))
                .collect(joining(
                        "",
                        "  - name: %s\n    is_active: false\n    checks:\n".formatted(Sources.dataset(database, table)),
                        ""));
    }

    private static Instant failAlone(String table) throws Exception {
        int before = weCom.messages().size();
        trigger(table);
        await().pollInterval(Duration.ofMillis(20)).until(() -> weCom.messages().size() > before);
        return weCom.messages().get(before).time();
    }

    private static Instant resultTime(String table) throws Exception {
        return Instant.parse(list("results", "&dataset_name=" + Sources.dataset(database, table))
                .get(0)
                .get("create_time")
                .asText());
    }

    private static List<JsonNode> awaitTold(String state) {
        return await().pollInterval(Duration.ofSeconds(2))
                .until(
                        () -> ofStorm(list("results", "")).stream()
                                .filter(result -> result.get("state").asText().equalsIgnoreCase(state)
                                        && result.get("alert_tag").asText().equalsIgnoreCase("sent"))
                                .toList(),
                        told -> told.size() == TABLES * CHECKS_A_TABLE);
    }

    private static List<JsonNode> ofStorm(List<JsonNode> records) {
        return records.stream()
                .filter(record -> record.path("dataset_name").asText().contains(".storm_"))
                .toList();
    }

    /** The results that a message links to, and those that the page behind its link lists. */
    private static Set<String> resultsIn(String message) throws Exception {
        Set<String> ids = new HashSet<>();
        Matcher link = LINK.matcher(message);
        while (link.find()) {
            if (link.group(1).equals("results")) {
                ids.add(link.group(2));
            } else {
                list("deliveries", "&message_id=" + link.group(2))
                        .forEach(delivery -> ids.add(delivery.get("result_id").asText()));
            }
        }
        return ids;
    }

    private static void trigger(String table) throws Exception {
        String body = "{\"dataset_name\": \"" + Sources.dataset(database, table) + "\"}";
        call(request("runs")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static List<JsonNode> list(String kind, String filter) throws Exception {
        List<JsonNode> records = new ArrayList<>();
        String token = "";
        do {
            JsonNode page = call(request(
                    kind + "?page_size=1000&page_token=" + URLEncoder.encode(token, StandardCharsets.UTF_8) + filter));
            page.path(kind).forEach(records::add);
            token = page.path("next_page_token").asText();
        } while (!token.isEmpty());
        return records;
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(installation.url() + "/api/v1/" + path))
                .header("Authorization", "Bearer " + installation.read("admin.token"));
    }

    private static JsonNode call(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new ObjectMapper().readTree(response.body());
    }

    private static long percentile(List<Long> values, int percent) {
        return values.stream().sorted().toList().get((int) Math.ceil(values.size() * percent / 100.0) - 1);
    }
}
