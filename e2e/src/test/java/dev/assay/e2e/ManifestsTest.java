package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.e2e.faults.Host;
import dev.assay.e2e.faults.Link;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.testkit.WeComStandIn;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The services as the overlays in {@code k8s} would run them, each time from an empty database that demands TLS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ManifestsTest {
    private static final String ADMIN_TOKEN = "the-token-of-the-admin";
    private static final String METRICS_TOKEN = "the-token-of-prometheus";
    private static final String KEY = Base64.getEncoder().encodeToString(new byte[32]);
    private static final Pattern METRIC = Pattern.compile("\\b(assay|jvm)_[a-z_]+");

    private final List<Pod> pods = new ArrayList<>();
    private Path folder;
    private SecureDatabase metadata;
    private Authority authority;
    private Http http;
    private Overlay trial;
    private Overlay production;

    @BeforeAll
    void prepareWhatAnOperatorWould() throws IOException, GeneralSecurityException {
        folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "manifests-");
        metadata = SecureDatabase.start(folder);
        authority = Authority.create(folder.resolve("authority"));
        Authority.Issued master = authority.issue("assay-master");
        http = new Http(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(authority.trust())
                .build());
        Map<String, String> secret = Map.of(
                "db-password",
                SecureDatabase.PASSWORD,
                "encryption-key",
                KEY,
                "worker-token",
                "the-token-of-the-workers",
                "metrics-token",
                METRICS_TOKEN,
                "admin-password",
                "the password of the admin",
                "admin-token",
                ADMIN_TOKEN);
        Map<String, String> tls = Map.of(
                "tls.crt", read(master.certificate()),
                "tls.key", read(master.key()),
                "ca.crt", read(authority.certificate()));
        // A bundle, as a cloud hands out, in which the right authority is not the first.
        String bundle =
                read(authority.certificate()) + read(metadata.authority().certificate());
        trial = Overlay.render("trial", Map.of("assay", secret));
        production = Overlay.render(
                "production", Map.of("assay", secret, "assay-tls", tls, "assay-db-ca", Map.of("ca.crt", bundle)));
    }

    @AfterEach
    void stopPods() {
        pods.forEach(Pod::close);
        pods.clear();
    }

    @AfterAll
    void stopDatabase() {
        metadata.close();
    }

    @Test
    void theTrialRunsACheckExportsWhatIsWatchedAndOutlivesItsDatabase() throws IOException {
        Map<String, String> database = Map.of("ASSAY_DB_URL", metadata.create("trial"));
        Pod master = start(trial, "master", database);
        Pod monitor = start(trial, "monitor", database);
        start(trial, "worker", Map.of("ASSAY_SERVER", master.address()));
        Pod web = start(trial, "web", Map.of("ASSAY_SERVER", master.address()));
        pods.forEach(Pod::awaitReady);

        try (TestDatabase source = TestServer.POSTGRES.createDatabase();
                WeComStandIn weCom = WeComStandIn.start()) {
            Map<String, String> client = client(master.address(), "");
            String dataset = applyCheck(client, source, weCom);
            assay(client, "run", dataset, "--wait").expect(2);
            await().until(() -> !weCom.contents("robot").isEmpty());
            assertThat(web.get("/api/v1/datasets", ADMIN_TOKEN)).contains(dataset);
        }
        await().untilAsserted(() ->
                assertThat(metrics(master) + metrics(monitor)).contains("assay_messages_total{outcome=\"sent\"}"));
        assertThat(names(metrics(master) + metrics(monitor))).containsAll(watchedMetrics());

        metadata.server().node().pauseDuring(() -> {
            assertThat(master.probe("readinessProbe")).isEqualTo(503);
            assertThat(pods).allMatch(pod -> pod.probe("livenessProbe") == 200);
        });
    }

    @Test
    void inProductionAWorkerMovesToAnAddedMasterWithItsRunningJob() throws IOException, SQLException {
        Map<String, String> database = Map.of("ASSAY_DB_URL", metadata.create("production"));
        int addedPort = Host.freePort();
        Pod first = start(production, "master", database);
        start(production, "monitor", database);
        try (Link service = new Link(List.of(first.node().port(), addedPort), 0);
                TestDatabase source = TestServer.POSTGRES.createDatabase();
                WeComStandIn weCom = WeComStandIn.start()) {
            // The one setting that is not the manifests': the test cannot wait for minutes.
            Map<String, String> clients = Map.of("ASSAY_SERVER", service.address(), "ASSAY_REBALANCE_INTERVAL", "1s");
            Pod worker = start(production, "worker", clients);
            Pod web = start(production, "web", clients);
            pods.forEach(Pod::awaitReady);
            Map<String, String> client = client(first.address(), authority.certificate());
            String dataset = applyCheck(client, source, weCom);

            try (Connection lock = source.connect();
                    Statement statement = lock.createStatement()) {
                lock.setAutoCommit(false);
                statement.execute("LOCK TABLE orders");
                assay(client, "run", dataset).expect(0);
                await().until(() -> source.number("SELECT COUNT(*) FROM pg_locks"
                                + " WHERE NOT granted AND relation = 'orders'::regclass")
                        > 0);
                Pod added = Pod.start(production, "master", addedPort, database, folder, http);
                pods.add(added);
                added.awaitReady();
                await().until(() -> metrics(added).contains("assay_worker_streams 1"));
                await().until(() -> web.get("/api/v1/datasets", ADMIN_TOKEN).contains(dataset)
                        && metrics(added).contains("method=\"ListDatasets\""));
            }

            await().until(() -> !weCom.contents("robot").isEmpty());
            assertThat(assay(client, "get", "tasks", "--dataset", dataset, "--json")
                            .column("retry_number"))
                    .containsExactly("0");
            assertThat(assay(client, "get", "results", "--dataset", dataset, "--history", "--json")
                            .column("state"))
                    .containsExactly("fail");
            assertThat(worker.output()).containsOnlyOnce("(run_checks on");
        }
        assertBackupAndRestoreVerify(database.get("ASSAY_DB_URL"));
    }

    @Test
    void aServiceRefusesADatabaseThatItCannotVerify() throws IOException {
        String url = metadata.create("unverified");
        Map<String, String> otherName = Map.of("ASSAY_DB_URL", url.replace("127.0.0.1", "localhost"));
        // Flyway connects first, so it must be left out to see what the other client does.
        String noFlyway = "QUARKUS_FLYWAY_MIGRATE_AT_START";
        Pod flyway = start(production, "master", with(otherName, "QUARKUS_FLYWAY_CONNECT_RETRIES", "0"));
        Pod misnamed = start(production, "master", with(otherName, noFlyway, "false"));
        Pod untrusted = start(production, "master", Map.of("ASSAY_DB_URL", url, "ASSAY_DB_CA", "", noFlyway, "false"));

        await().until(() -> pods.stream().noneMatch(pod -> pod.node().isAlive()));
        assertThat(flyway.output()).contains("Flyway", "SSL hostname verification failed");
        assertThat(misnamed.output()).contains("No subject alternative DNS name matching localhost");
        assertThat(untrusted.output()).contains("unable to find valid certification path");
    }

    private void assertBackupAndRestoreVerify(String url) {
        String file = folder.resolve("backup.sql.gz").toString();
        Map<String, String> plain = Map.of(
                "ASSAY_DB_URL",
                url,
                "ASSAY_DB_USER",
                SecureDatabase.USER,
                "ASSAY_DB_PASSWORD",
                SecureDatabase.PASSWORD,
                "ASSAY_ENCRYPTION_KEY",
                KEY);
        assertThat(assay(plain, "backup", file).expect(3).err()).contains("Access denied");
        assertThat(assay(with(plain, "ASSAY_DB_CA", authority.certificate()), "backup", file)
                        .expect(3)
                        .err())
                .contains("ASSAY_DB_CA");
        assay(with(plain, "ASSAY_DB_CA", metadata.authority().certificate()), "backup", file)
                .expect(0);
        assay(with(with(plain, "ASSAY_DB_TLS", "required"), "ASSAY_DB_URL", metadata.create("copy")), "restore", file)
                .expect(0);
        assertThat(metadata.server().column("SELECT COUNT(*) FROM copy.result")).containsExactly("1");
    }

    private Pod start(Overlay overlay, String service, Map<String, String> standIns) throws IOException {
        Pod pod = Pod.start(overlay, service, Host.freePort(), standIns, folder, http);
        pods.add(pod);
        return pod;
    }

    private String applyCheck(Map<String, String> client, TestDatabase source, WeComStandIn weCom) throws IOException {
        source.execute("CREATE TABLE orders (id INT)");
        String dataset = Sources.dataset(source, "orders");
        Path file = Files.writeString(
                folder.resolve("assay.yml"), Sources.yaml(source) + """
                channels:
                  - {name: oncall, type: wecom, url: "%s"}
                datasets:
                  - name: %s
                    is_active: false
                    checks:
                      - {name: has rows, check_yml: row_count > 0, alert_list: [oncall]}
                """.formatted(weCom.robotUrl("robot"), dataset));
        assay(client, "apply", "-f", file.toString()).expect(0);
        return dataset;
    }

    /** Every metric that the dashboard, the rules and the autoscaler name. */
    private static List<String> watchedMetrics() throws IOException {
        List<String> watched = new ArrayList<>();
        for (String file : List.of(
                "monitoring/dashboard.json",
                "monitoring/rules.yaml",
                "monitoring/adapter-values.yaml",
                "overlays/production/autoscaler.yaml")) {
            List<String> named = names(Files.readString(Command.ROOT.resolve("k8s/" + file)));
            assertThat(named).as(file).isNotEmpty();
            watched.addAll(named);
        }
        return watched;
    }

    private static List<String> names(String text) {
        return METRIC.matcher(text).results().map(MatchResult::group).distinct().toList();
    }

    /** The samples, without the comments, which name families that are no series. */
    private static String metrics(Pod pod) {
        return pod.get("/q/metrics", METRICS_TOKEN).replaceAll("(?m)^#.*", "");
    }

    private static Map<String, String> client(String server, String authority) {
        return with(
                with(with(Sources.PASSWORDS, "ASSAY_SERVER", server), "ASSAY_TOKEN", ADMIN_TOKEN),
                "ASSAY_TLS_CA",
                authority);
    }

    private static Command assay(Map<String, String> environment, String... arguments) {
        return Command.run(environment, Command.ASSAY, arguments);
    }

    private static Map<String, String> with(Map<String, String> variables, String name, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value);
        return more;
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of(file));
    }
}
