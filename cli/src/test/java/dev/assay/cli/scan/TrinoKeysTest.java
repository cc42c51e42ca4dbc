package dev.assay.cli.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.SecureTrino;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class TrinoKeysTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            port: PLAIN, http_scheme: http, source: nightly, client_tags: [dq], http_headers: {X-Team: a} | 0 | 1 passed
            port: PLAIN, http_scheme: http, auth_type: NoAuthentication, password: '${PASSWORD}'          | 0 | 1 passed
            port: SECURE, sslrootcert: ca.pem, password: '${PASSWORD}'                                    | 0 | 1 passed
            port: SECURE, sslrootcert: ca.pem, auth_type: JWTAuthentication, access_token: '${TOKEN}'     | 0 | 1 passed
            port: SECURE, password: '${PASSWORD}'                                                         | 3 | does not verify
            port: PLAIN, http_scheme: http, password: '${PASSWORD}'                                       | 3 | only over TLS
            port: SECURE, auth_type: JWTAuthentication                                                    | 3 | access_token
            port: SECURE, auth_type: Kerberos                                                             | 3 | 'auth_type' must be
            port: SECURE, http_headers: {X-Team: 'a;X-Other:b'}                                           | 3 | http_headers must be
            """)
    void sodasTrinoSourceLogsInOrSaysWhyNot(String keys, int code, String message) throws IOException {
        TestServer trino = TestServer.TRINO;
        Files.writeString(folder.resolve("ca.pem"), SecureTrino.authority());
        Path configuration = Files.writeString(
                folder.resolve("configuration.yml"),
                "data_source lake: {type: trino, host: %s, username: %s, catalog: system, schema: runtime, %s}"
                        .formatted(
                                trino.host(),
                                trino.user(),
                                keys.replace("PLAIN", String.valueOf(trino.port()))
                                        .replace("SECURE", String.valueOf(SecureTrino.port()))));
        Path checks = Files.writeString(folder.resolve("checks.yml"), "checks for nodes: [row_count > 0]");
        StringWriter output = new StringWriter();
        Map<String, String> environment = Map.of("PASSWORD", SecureTrino.password(), "TOKEN", SecureTrino.token());

        int exit = new CommandLine(new ScanCommand(environment, Clock.systemUTC()))
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute("-d", "lake", "-c", configuration.toString(), checks.toString());

        assertThat(output.toString())
                .contains(message)
                .doesNotContain("has no effect", SecureTrino.password(), SecureTrino.token());
        assertThat(exit).isEqualTo(code);
    }
}
