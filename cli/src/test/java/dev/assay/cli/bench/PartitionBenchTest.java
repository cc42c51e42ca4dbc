package dev.assay.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Assay;
import dev.assay.testkit.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PartitionBenchTest {
    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void checksOneDayOfAShortHistoryAndOfALongOne(TestServer server) {
        StringWriter out = new StringWriter();
        String url = "%s://%s:%s@%s:%s"
                .formatted(
                        server.name().toLowerCase(Locale.ROOT),
                        server.user(),
                        server.password(),
                        server.host(),
                        server.port());

        int exitCode = Assay.execute(
                new PrintWriter(out),
                new PrintWriter(out),
                "bench",
                "partition",
                "--server",
                url,
                "--rows",
                "100",
                "--runs",
                "1");

        assertThat(exitCode).as(out.toString()).isZero();
        assertThat(out.toString()).contains("30 days", "300 days", "check one partition", "sweep 14 partitions");
    }
}
