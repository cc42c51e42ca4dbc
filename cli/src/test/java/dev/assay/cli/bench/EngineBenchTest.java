package dev.assay.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Assay;
import dev.assay.testkit.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineBenchTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void scanAndBothBaselinesGiveTheSameValues(TestServer server) {
        String url = "%s://%s:%s@%s:%s"
                .formatted(
                        server.name().toLowerCase(Locale.ROOT),
                        server.user(),
                        server.password(),
                        server.host(),
                        server.port());

        assertThat(bench("--server", url, "--rows", "2000", "--runs", "1"))
                .as(err.toString())
                .isZero();
        assertThat(out.toString())
                .contains("2,000 rows, 24 checks")
                .containsPattern("One statement per check .* 24 +24")
                .containsPattern("Assay, one connection .* 2 +2");
    }

    @Test
    void badAddressIsRefusedWithoutShowingItsPassword() {
        assertThat(bench("--server", "oracle://reader:top-secret@localhost")).isEqualTo(Assay.ERROR);
        assertThat(err.toString()).contains("--server must look like").doesNotContain("top-secret");
    }

    private int bench(String... options) {
        String[] arguments =
                Stream.concat(Stream.of("bench", "engine"), Stream.of(options)).toArray(String[]::new);
        return Assay.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
