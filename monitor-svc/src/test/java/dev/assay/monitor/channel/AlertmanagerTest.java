package dev.assay.monitor.channel;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.check.CheckRow;
import dev.assay.monitor.DeliveryFixture;
import dev.assay.monitor.send.Refresher;
import dev.assay.v1.Channel;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against the real program, which keeps real time. */
@QuarkusTest
class AlertmanagerTest extends DeliveryFixture {
    private static final String CONFIGURATION = "{route: {receiver: nobody}, receivers: [{name: nobody}]}";

    @Inject
    Refresher refresher;

    private Instant timeBefore;
    private Path directory;
    private Process server;
    private int port;

    @BeforeEach
    void startServer() throws IOException {
        timeBefore = clock.instant();
        clock.advance(
                Duration.between(timeBefore, Instant.now().minusSeconds(120).truncatedTo(ChronoUnit.SECONDS)));
        directory = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "alertmanager");
        Files.writeString(directory.resolve("alertmanager.yml"), CONFIGURATION);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        launch();
        channel(
                "manager",
                Channel.Type.ALERTMANAGER,
                channel -> channel.sealedUrl = secrets.seal("http://127.0.0.1:" + port));
    }

    @AfterEach
    void stopServer() {
        clock.advance(Duration.between(clock.instant(), timeBefore));
        server.destroyForcibly().onExit().join();
    }

    @Test
    void incidentIsOneAlertThatFiresUntilItRecovers() throws IOException {
        CheckRow check = check("rows", "manager");
        report(check, FAIL, 1);
        runMonitor();
        JsonObject first = firing().getJsonObject(0);
        assertThat(first.getJsonObject("labels").getMap())
                .containsEntry("dataset_name", "rds_shop.shop.orders")
                .containsEntry("check_name", "rows")
                .containsEntry("owner", "growth-team");
        assertThat(first.getJsonObject("annotations").getString("result_value")).isEqualTo("17.0");

        refreshAfter(Duration.ofSeconds(30));
        assertThat(firing()).hasSize(1);
        assertThat(Instant.parse(firing().getJsonObject(0).getString("endsAt")))
                .isEqualTo(Instant.parse(first.getString("endsAt")).plusSeconds(30));

        report(check, PASS, 2);
        runMonitorAfter(Duration.ofSeconds(30));
        assertThat(firing()).isEmpty();
    }

    @Test
    void restartedServerHearsOfAnOpenIncidentAgainAndOfItsEndByHand() throws IOException {
        report(check("rows", "manager"), FAIL, 1);
        runMonitor();
        server.destroyForcibly().onExit().join();
        refreshAfter(Duration.ofSeconds(30));
        assertThat(lastError("manager")).contains("refused the connection");

        launch();
        refreshAfter(Duration.ofSeconds(29));
        assertThat(firing()).isEmpty();
        refreshAfter(Duration.ofSeconds(1));
        assertThat(firing()).hasSize(1);
        assertThat(lastError("manager")).isEmpty();

        database.execute("UPDATE incident SET state = 'RESOLVED', resolved_at = opened_at + INTERVAL 70 SECOND");
        refreshAfter(Duration.ofSeconds(30));
        assertThat(firing()).isEmpty();
    }

    private void refreshAfter(Duration wait) {
        clock.advance(wait);
        refresher.runOnce().await().atMost(PATIENCE);
    }

    private void launch() throws IOException {
        String program = System.getenv("ASSAY_TEST_ALERTMANAGER");
        assertThat(program).as("ASSAY_TEST_ALERTMANAGER, which bin/test sets").isNotNull();
        server = new ProcessBuilder(
                        program,
                        "--config.file=" + directory.resolve("alertmanager.yml"),
                        "--storage.path=" + directory,
                        "--web.listen-address=127.0.0.1:" + port,
                        "--cluster.listen-address=")
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        await().atMost(PATIENCE).ignoreExceptions().until(() -> firing().isEmpty());
    }

    private JsonArray firing() throws IOException {
        try (InputStream reply = URI.create("http://127.0.0.1:" + port + "/api/v2/alerts")
                .toURL()
                .openStream()) {
            return new JsonArray(new String(reply.readAllBytes(), UTF_8));
        }
    }
}
