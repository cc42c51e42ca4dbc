package dev.assay.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Finding;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrerequisitesTest {
    private static final Home CHECKOUT = new Home(Path.of("..").toAbsolutePath());

    @TempDir
    Path folder;

    @Test
    void eachLackIsNamedWithItsRemedy() throws IOException, InterruptedException {
        Path file = Files.createFile(folder.resolve("notes.txt"));

        assertThat(missing(Map.of("ASSAY_DB_PROGRAM", file.toString()), file.resolve("state")))
                .satisfiesExactly(
                        database -> assertThat(database).contains("ASSAY_DB_PROGRAM", "not a program"),
                        directory -> assertThat(directory).contains("is a file", "--dir"),
                        ports -> assertThat(ports).contains("for the web app, is already in use", "--port"));
    }

    @Test
    void outsideDatabaseIsCheckedInPlaceOfAProgramAndNothingIsCreated() throws IOException, InterruptedException {
        assertThat(missing(Map.of("ASSAY_DB_URL", "mysql://127.0.0.1/assay"), folder.resolve("state")))
                .contains("ASSAY_DB_URL is set, but ASSAY_DB_USER is not");
        assertThat(folder).isEmptyDirectory();
    }

    /** What is missing while another program has the first port. */
    private static List<String> missing(Map<String, String> environment, Path directory)
            throws IOException, InterruptedException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Prerequisites.of(CHECKOUT, environment, directory, taken.getLocalPort()).check().stream()
                    .filter(finding -> finding.state() == Finding.State.MISSING)
                    .map(Finding::text)
                    .toList();
        }
    }
}
