package dev.assay.engine.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.source.SourceException.Kind;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void sessionCannotWriteEvenWhenTheAccountCan(TestServer server) {
        try (TestDatabase database = server.createDatabase();
                Source source = new Source(TestSources.settings(database).build())) {
            database.execute("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)");
            for (String write :
                    List.of("DELETE FROM t", "DROP TABLE t", "TRUNCATE TABLE t", "CREATE TABLE u (id INT)")) {
                assertThat(failure(source.session(), write)).hasMessageMatching("(?i).*read.only.*");
            }
            assertThat(source.session().query("SELECT id FROM t", row -> row.getInt(1)))
                    .containsExactly(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void serverEndsAQueryAtItsTimeOut(TestServer server) {
        try (TestDatabase database = server.createDatabase();
                Source source = new Source(TestSources.settings(database)
                        .queryTimeout(Duration.ofMillis(500))
                        .build())) {
            SourceException failure = failure(source.session(), sleep(server));

            assertThat(failure.kind()).isEqualTo(Kind.TIMEOUT);
            assertThat(failure).hasMessageContaining("0.5 s");
            assertThat(sleepers(database)).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void cancelEndsTheQueryOnTheServer(TestServer server) {
        try (TestDatabase database = server.createDatabase();
                Source source = new Source(TestSources.settings(database).build())) {
            Cancellation cancellation = new Cancellation();
            CompletableFuture<SourceException> failure =
                    CompletableFuture.supplyAsync(() -> failure(source.session("", cancellation), sleep(server)));
            while (sleepers(database) == 0) {
                assertThat(failure).isNotDone();
            }
            cancellation.cancel();

            assertThat(failure.orTimeout(30, TimeUnit.SECONDS).join().kind()).isEqualTo(Kind.CANCELED);
            assertThat(sleepers(database)).isZero();
            assertThat(source.session().query("SELECT 1", row -> row.getInt(1))).containsExactly(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void failuresNameTheirCauseAndNoSecret(TestServer server) throws IOException {
        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        try (TestDatabase database = server.createDatabase()) {
            SourceException password = failure(TestSources.settings(database).password("wrong-secret"));
            SourceException unknown = failure(TestSources.settings(new TestDatabase(server, "no?such=db&x/y")));
            SourceException away = failure(TestSources.settings(database).port(closedPort));
            SourceException unverified = failure(TestSources.settings(database).tls(TlsMode.VERIFY));

            assertThat(password).hasMessageContaining("password").hasMessageNotContaining("wrong-secret");
            assertThat(unknown).hasMessageContaining("no?such=db&x/y");
            assertThat(unverified).hasMessageMatching("(?s).*(TLS|certificate).*");
            assertThat(unverified.getMessage()).doesNotContain("authentication plugin", "sslMode");
            assertThat(List.of(password, unknown, unverified)).allMatch(each -> each.kind() == Kind.SETTINGS);
            assertThat(away).hasMessageContaining(":" + closedPort).matches(any -> away.isRetryable());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void readerWithOneConnectionServesManyThreadsAndIsSeenNotToWrite(TestServer server) {
        try (TestDatabase database = server.createDatabase()) {
            boolean mysql = server == TestServer.MYSQL;
            String user = database.name();
            database.execute(
                    "CREATE TABLE t (id INT)",
                    "CREATE USER " + user
                            + (mysql
                                    ? " IDENTIFIED BY 'reader-secret' WITH MAX_USER_CONNECTIONS 1"
                                    : " PASSWORD 'reader-secret' CONNECTION LIMIT 1"),
                    "GRANT SELECT ON t TO " + user,
                    mysql ? "DO 1" : "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
            try (Source reader = new Source(TestSources.settings(database)
                            .user(user)
                            .password("reader-secret")
                            .build());
                    Source administrator =
                            new Source(TestSources.settings(database).build())) {
                assertThat(new Catalog(reader.session()).testConnection().canWrite())
                        .isFalse();
                assertThat(new Catalog(administrator.session()).testConnection().canWrite())
                        .isTrue();

                String pause = mysql ? "SELECT SLEEP(0.1)" : "SELECT pg_sleep(0.1)";
                List<CompletableFuture<List<Integer>>> queries = IntStream.range(0, 3)
                        .mapToObj(index -> CompletableFuture.supplyAsync(
                                () -> reader.session().query(pause, row -> index), work -> new Thread(work).start()))
                        .toList();
                assertThat(queries.stream().flatMap(query -> query.join().stream()))
                        .containsExactly(0, 1, 2);
            } finally {
                database.execute("DROP TABLE t", "DROP USER " + user);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void sessionsOfOnePoolKeepTheirOwnZones(TestServer server) {
        String epoch = server == TestServer.MYSQL
                ? "SELECT UNIX_TIMESTAMP('1970-01-02 08:00:00')"
                : "SELECT EXTRACT(EPOCH FROM TIMESTAMPTZ '1970-01-02 08:00:00')";
        try (TestDatabase database = server.createDatabase();
                Source source = new Source(
                        TestSources.settings(database).maxConcurrency(1).build())) {
            assertThat(Stream.of("Asia/Shanghai", "+08:00", "UTC", "-02:00")
                            .map(zone -> source.session()
                                    .inZone(ZoneId.of(zone))
                                    .query(epoch, row -> row.getDouble(1) / 3600)
                                    .get(0)))
                    .containsExactly(24.0, 24.0, 32.0, 34.0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"db/x?allowLocalInfile=true", "db:3306", "a,b", "address=(host=db)", "user@db", "", "db x"})
    void hostCannotCarryDriverOptions(String host) {
        assertThatThrownBy(() -> SourceSettings.builder(SourceEngine.MYSQL, host)
                        .user("reader")
                        .build())
                .hasMessageStartingWith("host must be");
    }

    @Test
    void certificateIsTextAndNeverAPath() {
        SourceSettings.Builder settings =
                SourceSettings.builder(SourceEngine.MYSQL, "::1").user("reader").password("top-secret");

        assertThat(settings.build().toString()).contains("[::1]:3306").doesNotContain("top-secret");
        assertThatThrownBy(() -> settings.caCertificate("ca.pem").build()).hasMessageStartingWith("ca_cert must be");
    }

    private static String sleep(TestServer server) {
        return server == TestServer.MYSQL ? "SELECT SLEEP(100)" : "SELECT pg_sleep(100)";
    }

    private static double sleepers(TestDatabase database) {
        return database.number(
                database.server() == TestServer.MYSQL
                        ? "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User sleep'"
                        : "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'");
    }

    private static SourceException failure(SourceSettings.Builder settings) {
        try (Source source = new Source(settings.build())) {
            return failure(source.session(), "SELECT 1");
        }
    }

    private static SourceException failure(Session session, String sql) {
        return org.junit.jupiter.api.Assertions.assertThrows(SourceException.class, () -> session.query(sql, row -> 1));
    }
}
