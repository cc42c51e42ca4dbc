package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.Mailpit;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.testkit.WeComStandIn;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Plants secrets, makes what uses them fail, and looks for them in all that comes out. */
@ExtendWith(SharedInstallation.class)
class PlantedSecretsTest {
    private static final String PLANTED = "pl4nted";
    private static final String ADDRESS = "secrets-watch@example.com";

    private final Map<String, String> seen = new LinkedHashMap<>();

    @Test
    void noSecretIsInALogAReplyAnAlertOrABackup(Installation installation, Mailpit mail, @TempDir Path folder)
            throws IOException {
        Rest rest = new Rest(installation);
        String signIn = rest.signInNewUser("VIEWER", PLANTED + "-user-password");
        try (TestDatabase database = TestServer.POSTGRES.createDatabase();
                WeComStandIn weCom = WeComStandIn.start()) {
            String name = database.name();
            String dataset = Sources.dataset(database, "orders");
            database.execute("CREATE TABLE orders (email TEXT)");
            String file = Sources.yaml(database)
                    + """
                    channels:
                      - {name: %1$s, type: wecom, url: "%2$s"}
                      - {name: %1$s_refusing, type: webhook, url: "%3$s/api/%4$s-path?key=%4$s", secret: %4$s-signing}
                    datasets:
                      - name: %5$s
                        is_active: false
                        checks:
                          - {check_yml: row_count > 0, alert_list: [%1$s, %1$s_refusing, %6$s]}
                    """.formatted(
                            name, weCom.robotUrl(PLANTED + "-robot"), installation.url(), PLANTED, dataset, ADDRESS);
            note("dry run", installation.apply(file, "--dry-run").expect(0));
            note("apply", installation.apply(file).expect(0));
            note(
                    "bad file",
                    installation
                            .apply(file.replace("url: \"http", "url: \"ftp"))
                            .expect(3));
            note(
                    "failing run",
                    installation.assay("run", dataset, "--wait", "--json").expect(2));
            await().until(() ->
                    !mail.messagesTo(ADDRESS).isEmpty() && !weCom.messages().isEmpty());

            seen.put(
                    "wrong password",
                    Rest.json(rest.asAdmin(
                                    "PATCH", "/data-sources/" + name, "{\"password\": \"" + PLANTED + "-source\"}"))
                            .toString());
            seen.put(
                    "refused scan",
                    rest.asAdmin("POST", "/data-sources/" + name + "/scan", "{}")
                            .body());
            assertThat(seen.get("refused scan")).contains("password authentication failed");
            seen.put(
                    "refused webhook",
                    rest.asAdmin("POST", "/channels/" + name + "_refusing/test", "{}")
                            .body());
            assertThat(seen.get("refused webhook")).contains("404");
            seen.put(
                    "refused sign-in",
                    rest.send("POST", "/session", "", "{\"name\": \"nobody\", \"password\": \"" + PLANTED + "\"}")
                            .body());
            for (Rest.Route route : Rest.Route.all()) {
                if (route.verb().equals("GET")) {
                    Stream.of(name, name + "_refusing", dataset, "1")
                            .map(route::pathWith)
                            .distinct()
                            .forEach(path ->
                                    seen.put(path, rest.asAdmin("GET", path, "").body()));
                }
            }
            seen.put("alerts", mail.messagesTo(ADDRESS) + " " + weCom.contents(PLANTED + "-robot"));
        }
        Path backup = folder.resolve("backup.sql");
        installation
                .assay(
                        "backup",
                        backup.toString(),
                        "--dir",
                        installation.directory().toString())
                .expect(0);
        seen.put("backup", Files.readString(backup));
        seen.put("up", installation.output());
        for (int offset : List.of(1, 3)) {
            seen.put(
                    "metrics " + offset,
                    Http.PLAIN
                            .get(installation.address(offset) + "/q/metrics", installation.read("metrics.token"))
                            .body());
        }
        try (Stream<Path> logs = Files.list(installation.directory().resolve("logs"))) {
            logs.forEach(log -> seen.put(log.toString(), installation.read(log.toString())));
        }

        assertThat(seen.get("backup")).contains(ADDRESS);
        Stream<String> generated = Stream.of(
                        "admin.token",
                        "admin.password",
                        "metrics.token",
                        "secrets/worker.token",
                        "secrets/encryption.key",
                        "secrets/db.password",
                        "secrets/demo.password")
                .map(installation::read);
        Stream.concat(generated, Stream.of(PLANTED, signIn, TestServer.POSTGRES.password()))
                .forEach(this::assertNowhere);
    }

    private void note(String what, Command command) {
        seen.put(what, command.out() + command.err());
    }

    // A backup has its binary columns in hex.
    private void assertNowhere(String secret) {
        String hex = HexFormat.of().formatHex(secret.getBytes(StandardCharsets.UTF_8));
        assertThat(seen.keySet())
                .as("where %s is", secret)
                .filteredOn(place ->
                        seen.get(place).contains(secret) || seen.get(place).contains(hex))
                .isEmpty();
    }
}
