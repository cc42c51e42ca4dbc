package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
@ExtendWith(SharedInstallation.class)
class RestartTest {
    private static final String DATASET = "rds_demo.shop.products";

    private final Installation installation;

    RestartTest(Installation installation) {
        this.installation = installation;
    }

    @Test
    void interruptLeavesNoProcessAndASecondStartOnOtherPortsHasAllTheData() throws IOException, InterruptedException {
        List<String> before = installation.get("results", DATASET).column("id");
        List<ProcessHandle> processes = installation.processes();

        assertThat(installation.interrupt()).isZero();

        assertThat(processes).hasSizeGreaterThanOrEqualTo(6).noneMatch(ProcessHandle::isAlive);
        assertThat(installation.directory().resolve("pids")).isEmptyDirectory();
        assertThat(installation.output()).doesNotContain("is killed");

        installation.start();

        assertThat(installation.get("results", DATASET).column("id"))
                .isNotEmpty()
                .containsAll(before);
        installation.assay("run", DATASET, "--wait").expect(0);
    }

    @Test
    void masterAndMonitorAreUnreadyWhileTheDatabaseHangs() {
        String database = Long.toString(installation.process("db").pid());
        Command.run(Map.of(), "sh", "-c", "kill -STOP " + database).expect(0);
        try {
            assertThat(health("ready")).containsExactly(503, 503);
            assertThat(health("live")).containsExactly(200, 200);
        } finally {
            Command.run(Map.of(), "sh", "-c", "kill -CONT " + database).expect(0);
        }
        await().untilAsserted(() -> assertThat(health("ready")).containsExactly(200, 200));
    }

    private List<Integer> health(String probe) {
        return Stream.of(1, 3)
                .map(offset -> Http.PLAIN
                        .get(installation.address(offset) + "/q/health/" + probe, "")
                        .statusCode())
                .toList();
    }

    @Test
    void killedMasterAndDatabaseComeBackAndRunChecks() {
        for (String name : List.of("master", "db")) {
            ProcessHandle victim = installation.process(name);
            victim.destroyForcibly();
            victim.onExit().join();
        }

        await().untilAsserted(() -> installation.assay("run", DATASET, "--wait").expect(0));
    }
}
