package dev.assay.master.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int HISTORIES = 1000;

    @Test
    void eachPartitionEndsWithTheResultsOfItsFinalData() {
        for (long seed = 0; seed < HISTORIES; seed++) {
            assertThat(new Simulation(seed, true).run()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aFingerprintTakenAfterTheChecksWouldLeaveStaleResults() {
        assertThat(LongStream.range(0, HISTORIES).mapToObj(seed -> new Simulation(seed, false).run()))
                .anyMatch(wrong -> wrong.stream().anyMatch(fault -> fault.contains("stale result")));
    }
}
