package dev.assay.engine.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.source.SourceException.Kind;
import dev.assay.testkit.SecureTrino;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrinoSourceTest {
    private static final TrinoOptions TOKEN = TrinoOptions.DEFAULT.withPasswordAsToken(true);

    private final TestDatabase database = TestServer.TRINO.createDatabase();

    @AfterAll
    void dropSchema() {
        database.close();
    }

    @Test
    void logsInWithoutASecretOverHttpAndWithOneOverTls() {
        assertThat(Stream.of(
                                plain(),
                                plain().tls(TlsMode.DISABLED),
                                verified(),
                                verified().password(SecureTrino.token() + "\n").trino(TOKEN),
                                verified().tls(TlsMode.PREFERRED).caCertificate(""))
                        .map(settings -> first(settings, "SELECT current_user")))
                .containsOnly(TestServer.TRINO.user());
    }

    @Test
    void wrongSecretIsARefusedLoginAndIsNotShown() {
        assertThat(List.of(
                        failure(verified().password("wrong-secret")),
                        failure(verified().password("wrong-secret").trino(TOKEN)),
                        failure(verified().password(""))))
                .allSatisfy(failure -> assertThat(failure)
                        .matches(any -> failure.isLoginRefused())
                        .hasMessageNotContaining("wrong-secret"));
    }

    @Test
    void certificateMustComeFromTheAuthorityAndNameTheHost() {
        SourceSettings.Builder otherName = SourceSettings.builder(SourceEngine.TRINO, "localhost")
                .port(SecureTrino.port())
                .user("tester")
                .catalog("iceberg")
                .tls(TlsMode.VERIFY)
                .caCertificate(SecureTrino.authority());

        assertThat(List.of(failure(verified().caCertificate("")), failure(otherName)))
                .allSatisfy(failure -> assertSettings(failure, "does not verify"));
    }

    @Test
    void mistakesInTheSettingsAreNamed() {
        assertSettings(failure(plain().password("top-secret")), "only over TLS");
        assertSettings(failure(verified().tls(TlsMode.DISABLED)), "only over TLS");
        assertSettings(failure(plain().tls(TlsMode.REQUIRED)), "does not offer TLS");
        assertSettings(failure(plain().port(SecureTrino.port()).tls(TlsMode.DISABLED)), "takes only TLS");
        assertSettings(failure(plain().catalog("no?such=x")), "no catalog 'no?such=x'");
        assertSettings(failure(plain().user("a\r\nX-Trino-Role: admin")), "ASCII");
        try (Source source = new Source(plain().database("absent").build())) {
            assertSettings(
                    assertThrows(SourceException.class, () -> new Catalog(source.session()).testConnection()),
                    "'absent' does not exist");
        }
    }

    @Test
    void closedPortIsWorthAnotherTry() throws IOException {
        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }

        SourceException away = failure(plain().port(closedPort));

        assertThat(away).hasMessageContaining("refused").matches(any -> away.isRetryable());
    }

    @Test
    void sessionCannotWriteEvenWhenTheAccountCan() {
        database.execute("CREATE TABLE t AS SELECT 1 AS id");
        try (Source source = new Source(plain().build())) {
            for (String write : List.of("INSERT INTO t VALUES (2)", "DELETE FROM t", "DROP TABLE t")) {
                assertThat(failure(source.session(), write)).hasMessageMatching("(?i).*read.only.*");
            }
            assertThat(source.session().query("SELECT id FROM t", row -> row.getInt(1)))
                    .containsExactly(1);
        }
    }

    @Test
    void serverEndsAQueryAtItsTimeOut() {
        String sql = "SELECT 'timed " + database.name() + "', n FROM " + TestSources.slowTable(database);
        try (Source source =
                new Source(plain().queryTimeout(Duration.ofSeconds(2)).build())) {
            assertThat(failure(source.session(), sql).kind()).isEqualTo(Kind.TIMEOUT);
        }

        assertThat(recorded("error_code", sql)).containsExactly("EXCEEDED_TIME_LIMIT");
    }

    @Test
    void cancelEndsTheQueryOnTheServer() {
        String sql = "SELECT 'canceled " + database.name() + "', n FROM " + TestSources.slowTable(database);
        try (Source source = new Source(plain().build())) {
            Cancellation cancellation = new Cancellation();
            CompletableFuture<SourceException> failure =
                    CompletableFuture.supplyAsync(() -> failure(source.session("", cancellation), sql));
            while (!recorded("state", sql).contains("RUNNING")) {
                assertThat(failure).isNotDone();
            }

            cancellation.cancel();

            assertThat(failure.orTimeout(30, TimeUnit.SECONDS).join().kind()).isEqualTo(Kind.CANCELED);
            while (recorded("state", sql).contains("RUNNING")) {
                Thread.onSpinWait();
            }
            assertThat(recorded("state", sql)).containsExactly("FAILED");
        }
    }

    @Test
    void sessionsOfOnePoolKeepTheirOwnZones() {
        try (Source source = new Source(plain().maxConcurrency(1).build())) {
            assertThat(Stream.of("Asia/Shanghai", "UTC", "-02:00")
                            .map(zone -> source.session()
                                    .inZone(ZoneId.of(zone))
                                    .query(
                                            "SELECT to_unixtime(TIMESTAMP '1970-01-02 08:00:00')",
                                            row -> row.getDouble(1) / 3600)
                                    .get(0)))
                    .containsExactly(24.0, 32.0, 34.0);
        }
    }

    @Test
    void serverListsQueriesUnderTheGivenSource() {
        String sql = "SELECT 'named " + database.name() + "'";

        first(plain().trino(new TrinoOptions(false, "nightly", List.of("dq"), Map.of("X-Team", "a:b"))), sql);

        assertThat(recorded("source", sql)).containsExactly("nightly");
    }

    private List<String> recorded(String column, String sql) {
        return database.column(
                "SELECT %s FROM system.runtime.queries WHERE query = '%s'".formatted(column, sql.replace("'", "''")));
    }

    private SourceSettings.Builder plain() {
        return TestSources.settings(database);
    }

    private SourceSettings.Builder verified() {
        return plain().port(SecureTrino.port())
                .tls(TlsMode.VERIFY)
                .caCertificate(SecureTrino.authority())
                .password(SecureTrino.password());
    }

    private static void assertSettings(SourceException failure, String text) {
        assertThat(failure).hasMessageContaining(text).matches(any -> failure.kind() == Kind.SETTINGS);
    }

    private static String first(SourceSettings.Builder settings, String sql) {
        try (Source source = new Source(settings.build())) {
            return source.session().query(sql, row -> row.getString(1)).get(0);
        }
    }

    private static SourceException failure(SourceSettings.Builder settings) {
        return assertThrows(SourceException.class, () -> first(settings, "SELECT 1"));
    }

    private static SourceException failure(Session session, String sql) {
        return assertThrows(SourceException.class, () -> session.query(sql, row -> 1));
    }
}
