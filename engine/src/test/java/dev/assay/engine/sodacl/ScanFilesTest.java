package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanFilesTest {
    @Test
    void namesEachVariableWhoseValueCameFromTheEnvironment(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("checks.yml"),
                "checks for t:\n  - row_count > ${LEAST}\n  - freshness(ts, CUTOFF) < 1d\n");
        Map<String, String> environment = Map.of("LEAST", "5", "CUTOFF", "2026-03-01", "UNUSED", "x");

        ScanFiles.Split split = ScanFiles.split(List.of(file), environment, Map.of(), "shop", List.of("t"));

        assertThat(split.errors()).isEmpty();
        assertThat(split.fromEnvironment()).containsExactlyInAnyOrder("LEAST", "CUTOFF");
    }
}
