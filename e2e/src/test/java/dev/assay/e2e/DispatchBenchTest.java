package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("jvm")
class DispatchBenchTest {
    /** In so short a run, the optimising compiler only costs time. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 " + String.join(" ", Build.UNVERIFIED_CLASSES);

    @Test
    void everyScenarioRunsInSmallAndEachTaskHasOneResult() {
        Command bench = Command.run(
                        Map.of("ASSAY_JAVA_OPTS", QUICK_START, "ASSAY_SERVICE_JAVA_OPTS", QUICK_START),
                        Command.ASSAY,
                        "bench",
                        "dispatch",
                        "--server=" + System.getenv("ASSAY_TEST_MYSQL_URL"),
                        "--scenario=throughput,latency,midnight,fleet,history",
                        "--datasets=20",
                        "--workers=30",
                        "--old-results=1000",
                        "--rounds=1")
                .expect(0);

        assertThat(bench.out())
                .contains("Workers that each poll", "Against db-scheduler:", "From a trigger to its lease, 20 times")
                .contains("20 datasets with 100 checks were queued", "Fleet: 30 workers", "History: 1,280 old results")
                .containsPattern("Each of [\\d,]+ tasks has exactly one result");
    }
}
