package dev.assay.cli.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.cli.up.Supervisor.Tier;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisorTest {
    private static final String IDLE = "touch $0; while :; do sleep 0.05; done";

    private final StringWriter progress = new StringWriter();
    private StateDirectory state;
    private Supervisor supervisor;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        state = StateDirectory.open(folder);
        supervisor = new Supervisor(state, new PrintWriter(progress, true));
    }

    @AfterEach
    void close() throws Exception {
        supervisor.stop();
        state.close();
    }

    @Test
    void clientsStopBeforeServersAndTheDatabaseLast() throws Exception {
        Duration grace = Duration.ofMinutes(1);
        supervisor.awaitReady(List.of(
                start(Tier.DATABASE, "db", "trap 'echo db >>order; exit' TERM;" + IDLE, grace),
                start(Tier.SERVERS, "master", "trap 'sleep 0.1; echo master >>order; exit' TERM;" + IDLE, grace),
                start(Tier.CLIENTS, "worker", "trap 'sleep 0.3; echo worker >>order; exit' TERM;" + IDLE, grace)));

        supervisor.stop();

        assertThat(state.resolve("tmp/order")).hasContent("worker\nmaster\ndb");
        assertThat(state.resolve("pids")).isEmptyDirectory();
    }

    @Test
    void processThatIgnoresTheSignalIsKilled() throws Exception {
        supervisor.awaitReady(List.of(start(Tier.CLIENTS, "deaf", "trap '' TERM;" + IDLE, Duration.ofMillis(100))));

        supervisor.stop();

        assertThat(progress.toString()).contains("deaf did not end");
        assertThat(state.resolve("pids")).isEmptyDirectory();
    }

    @Test
    void failedStartShowsTheEndOfItsLog() {
        Child child = start(Tier.SERVERS, "master", "echo 'no such setting'; exit 7", Duration.ofMinutes(1));

        assertThatThrownBy(() -> supervisor.awaitReady(List.of(child)))
                .hasMessageContainingAll("master exited with code 7", "no such setting");
    }

    @Test
    void leftoverIsStoppedButAStrangerWithAnOldIdIsNot() throws Exception {
        Process leftover = new ProcessBuilder("sh", "-c", "read line", "--tmpdir=" + state.resolve("tmp")).start();
        Process stranger = new ProcessBuilder("sh", "-c", "read line").start();
        state.write("pids/db.pid", Long.toString(leftover.pid()));
        state.write("pids/master.pid", Long.toString(stranger.pid()));

        supervisor.stopLeftovers();

        assertThat(leftover.waitFor()).isNotZero();
        assertThat(stranger.isAlive()).isTrue();
    }

    private Child start(Tier tier, String name, String script, Duration grace) {
        return supervisor.start(
                tier,
                new Program(
                        name,
                        List.of("sh", "-c", script, name),
                        Map.of("PATH", System.getenv("PATH")),
                        () -> Files.exists(state.resolve("tmp/" + name)),
                        grace));
    }
}
