package dev.assay.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;

/** The short form of {@code bin/faults}. Alone, since its leases are short and its nine processes need the machine. */
@Isolated
class FaultsTest {
    @Test
    @Timeout(900)
    void nothingIsLostOrDoneTwiceWhateverDies() throws IOException {
        Path directory = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "faults-");
        Path root = Path.of("..").toAbsolutePath().normalize();

        assertThat(new FaultRun(root, directory, 1, 0, true).execute()).allMatch(Audit.Finding::isKept);
    }
}
