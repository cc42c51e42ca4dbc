package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.testkit.IdentityProviderStandIn;
import dev.assay.testkit.Mailpit;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** One installation with mutual TLS, single sign-on and traces, which is at last backed up and restored elsewhere. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ProductionSettingsTest {
    private final IdentityProviderStandIn provider = new IdentityProviderStandIn();
    private final TestDatabase database = TestServer.MYSQL.createDatabase();
    private final String dataset = Sources.dataset(database, "orders");
    private final List<String> spans = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment = new HashMap<>(provider.asEnvironment());

    private HttpServer collector;
    private Path folder;
    private Authority authority;
    private Mailpit mail;
    private SecureHook hook;
    private Installation installation;
    private String runId;

    @BeforeAll
    void startAndRunACheck() throws IOException, GeneralSecurityException {
        collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            spans.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        folder = Files.createTempDirectory(Path.of("target"), "production-");
        authority = Authority.create(folder.resolve("authority"));
        Authority.Issued server = authority.issue("assay.example");
        Authority.Issued client = authority.issue("client.example");
        environment.putAll(Map.of(
                "ASSAY_TLS_CERT",
                server.certificate(),
                "ASSAY_TLS_KEY",
                server.key(),
                "ASSAY_TLS_CLIENT_CERT",
                client.certificate(),
                "ASSAY_TLS_CLIENT_KEY",
                client.key(),
                "ASSAY_TLS_CA",
                authority.certificate(),
                "ASSAY_TLS_CLIENT_CA",
                authority.certificate(),
                "ASSAY_OIDC_EDITORS",
                "data-team",
                "ASSAY_TRACES_ENDPOINT",
                "http://127.0.0.1:" + collector.getAddress().getPort()));
        mail = Mailpit.startWithTls(server.certificate(), server.key());
        hook = new SecureHook(authority.identity(server));
        environment.putAll(mail.asMonitorEnvironment());
        environment.put("ASSAY_SMTP_TLS", "required");
        environment.put("ASSAY_SERVICE_JAVA_OPTS", authority.asJavaOptions());
        installation = new Installation("production", environment);
        installation.start();
        database.execute("CREATE TABLE orders (email TEXT)", "CREATE TABLE 退款 (id INT)");
        installation.apply(Sources.yaml(database) + """
                datasets:
                  - {name: %s, is_active: false, checks: [{check_yml: row_count = 0}]}
                """.formatted(dataset)).expect(0);
        runId = installation
                .assay("run", dataset, "--wait", "--json")
                .expect(0)
                .column("run_id")
                .get(0);
    }

    @AfterAll
    void stop() {
        installation.close();
        mail.close();
        hook.close();
        collector.stop(0);
        provider.close();
        database.close();
    }

    @Test
    void masterServesNoClientWithoutTheRightCertificates() throws IOException {
        Authority stranger = Authority.create(folder.resolve("stranger"));
        Authority.Issued foreign = stranger.issue("client.example");

        assertThat(refusal(Map.of("ASSAY_TLS_CLIENT_CERT", "", "ASSAY_TLS_CLIENT_KEY", "")))
                .contains("needs a client certificate");
        assertThat(refusal(
                        Map.of("ASSAY_TLS_CLIENT_CERT", foreign.certificate(), "ASSAY_TLS_CLIENT_KEY", foreign.key())))
                .contains("cannot reach the master");
        assertThat(refusal(Map.of("ASSAY_TLS_CA", stranger.certificate()))).contains("PKIX path");
        assertThat(refusal(Map.of("ASSAY_TLS_SERVER_NAME", "another.example"))).contains("another.example");
        refusal(Map.of("ASSAY_TLS_CA", "", "ASSAY_TLS_CLIENT_CERT", "", "ASSAY_TLS_CLIENT_KEY", ""));
    }

    @Test
    void singleSignOnEndsOnTheWantedPageWithAnOrdinarySession() throws IOException, GeneralSecurityException {
        CookieManager cookies = new CookieManager();
        provider.signInAs("\"sub\":\"1\",\"preferred_username\":\"analyst\",\"groups\":[\"data-team\"]");

        assertThat(signOn(cookies)).isEqualTo("/incidents?state=open");
        assertThat(cookies.getCookieStore().getCookies())
                .extracting(HttpCookie::getName)
                .containsExactly("assay_session");
        assertThat(browser(cookies)
                        .get(installation.url() + "/api/v1/session", "")
                        .body())
                .contains("analyst", "EDITOR");
    }

    @Test
    void singleSignOnTurnsAwaySomeoneWithoutARole() throws IOException, GeneralSecurityException {
        CookieManager cookies = new CookieManager();
        provider.signInAs("\"sub\":\"2\",\"groups\":[\"visitors\"]");

        assertThat(signOn(cookies)).isEqualTo("/?sso_error=denied");
        assertThat(cookies.getCookieStore().getCookies()).isEmpty();
    }

    @Test
    void runShowsInLogsTracesAndMetrics() throws IOException, GeneralSecurityException {
        Http operator = browser(new CookieManager());

        await().untilAsserted(() ->
                assertThat(installation.read("logs/worker-1.log")).contains("\"run_id\":\"" + runId + "\""));
        await().untilAsserted(() -> assertThat(spans.toString()).contains("assay.run.id", "TriggerRun"));
        assertThat(spans.toString()).doesNotContain(TestServer.MYSQL.password());
        assertThat(operator.get(installation.address(1) + "/q/metrics", installation.read("admin.token"))
                        .body())
                .contains("assay_queue_depth", "assay_queue_age_seconds", "assay_run_duration_seconds_count 1");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void chineseAlertTravelsByMailAndWebhookOverTls() throws IOException {
        String refunds = Sources.dataset(database, "退款");
        installation.apply("""
                channels:
                  - {name: hook, type: webhook, url: "%s"}
                datasets:
                  - name: %s
                    is_active: false
                    time_zone: Asia/Shanghai
                    checks: [{name: 退款不为空, check_yml: row_count > 0, alert_list: [hook, oncall@example.com]}]
                """.formatted(hook.url(), refunds)).expect(0);

        installation.assay("run", refunds, "--date", "2026-03-01", "--wait").expect(2);

        await().until(() -> !mail.messagesTo("oncall@example.com").isEmpty()
                && !hook.bodies().isEmpty());
        Mailpit.Mail message = mail.messagesTo("oncall@example.com").get(0);
        assertThat(message.subject()).contains("退款不为空");
        assertThat(List.of(message.text(), hook.bodies().get(0)))
                .allSatisfy(text -> assertThat(text).contains("退款不为空", "2026-03-01 00:00 Asia/Shanghai"));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void backupRestoredElsewhereUnderANewKeyHasItsHistoryAndItsPasswords() throws IOException {
        String file = folder.resolve("assay.sql.gz").toString();
        String oldKey = installation.read("secrets/encryption.key");
        String token = installation.read("admin.token");
        String results = installation.get("results", dataset).out();
        installation
                .assay("backup", file, "--dir", installation.directory().toString())
                .expect(0);
        installation.close();

        installation = new Installation("restored", Map.of(), "--rotate-key");
        String[] restore = {"restore", file, "--dir", installation.directory().toString()};
        assertThat(Command.run(Map.of(), Command.ASSAY, restore).expect(3).err())
                .contains("ASSAY_ENCRYPTION_KEY");
        assertThat(Command.run(Map.of("ASSAY_ENCRYPTION_KEY", "A".repeat(43) + "="), Command.ASSAY, restore)
                        .expect(3)
                        .err())
                .contains("under another key");
        Command.run(Map.of("ASSAY_ENCRYPTION_KEY", oldKey), Command.ASSAY, restore)
                .expect(0);
        Files.writeString(installation.directory().resolve("admin.token"), token);
        installation.start();

        assertThat(installation.read("secrets/encryption.key")).isNotEqualTo(oldKey);
        assertThat(installation.read("logs/master.log")).contains("Moved 2 secrets");
        assertThat(installation.get("results", dataset).out()).isEqualTo(results);
        installation.assay("run", dataset, "--wait").expect(0);
    }

    private String refusal(Map<String, String> variables) {
        return installation.assay(variables, "get", "sources").expect(3).err();
    }

    /** Goes to the provider and back, and returns the page to which Assay then sends the browser. */
    private String signOn(CookieManager cookies) throws IOException, GeneralSecurityException {
        String address = installation.url() + "/api/v1/session/oidc?next=/incidents%3Fstate%3Dopen";
        for (int step = 0; step < 3; step++) {
            HttpResponse<String> reply = browser(cookies).get(address, "");
            address =
                    reply.headers().firstValue("Location").orElseThrow(() -> new AssertionError(reply + reply.body()));
        }
        return address;
    }

    private Http browser(CookieManager cookies) throws IOException, GeneralSecurityException {
        return new Http(HttpClient.newBuilder()
                .sslContext(authority.trust())
                .cookieHandler(cookies)
                .build());
    }
}
