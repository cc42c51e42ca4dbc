package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedInstallation.class)
class DemoTest {
    private final Installation installation;

    DemoTest(Installation installation) {
        this.installation = installation;
    }

    @Test
    void demoHasAMonthOfPassesAndFailuresInEveryDimension() {
        Command results = installation.get("results", "rds_demo.shop.orders");

        assertThat(Set.copyOf(results.column("execution_date"))).hasSizeGreaterThanOrEqualTo(30);
        assertThat(results.column("state")).containsOnly("pass", "fail");
        assertThat(results.column("dimension")).containsOnly("completeness", "accuracy", "consistency", "timeliness");
        assertThat(results.column("owner")).doesNotContain("");
        assertThat(installation.get("results", "rds_demo.shop.payments").column("state"))
                .containsOnly("pass", "fail");
        assertThat(installation.get("results", "rds_demo.shop.customers").column("state"))
                .containsOnly("pass", "warn");
        assertThat(installation.get("results", "rds_demo.shop.products").column("state"))
                .containsOnly("pass");
    }

    @Test
    void lateTableHasALostDayADayThatWasCheckedAgainAndAFunnel() {
        String scans = "rds_demo.shop.parcel_scans";

        assertThat(installation.get("partitions", scans).column("state")).containsOnlyOnce("missing");
        Command results = installation.get("results", scans);
        assertThat(results.column("segment")).contains("status_is_not_failed");
        assertThat(failing(results)).contains("depot is present", "scans arrive on time");
    }

    @Test
    void salesHaveTwoAnomaliesAndARegionThatFell() {
        Command results = installation.get("results", "rds_demo.shop.sales");

        assertThat(failing(results)).filteredOn("revenue is as usual"::equals).hasSize(2);
        assertThat(failing(results)).contains("revenue by region, week on week");
    }

    private static List<String> failing(Command results) {
        List<String> states = results.column("state");
        List<String> names = results.column("check_name");
        return IntStream.range(0, states.size())
                .filter(index -> states.get(index).equals("fail"))
                .mapToObj(names::get)
                .toList();
    }

    @Test
    void firstPasswordSignsInToTheWebAppWhichShowsPassesAndFailures() throws IOException, InterruptedException {
        HttpClient browser = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(new CookieManager())
                .build();
        String credentials = "{\"name\": \"admin\", \"password\": \"" + installation.read("admin.password") + "\"}";
        HttpRequest signIn = HttpRequest.newBuilder(URI.create(installation.url() + "/api/v1/session"))
                .header("Content-Type", "application/json")
                .header("X-Requested-With", "fetch")
                .POST(BodyPublishers.ofString(credentials))
                .build();
        HttpRequest results = HttpRequest.newBuilder(
                        URI.create(installation.url() + "/api/v1/results?dataset_name=rds_demo.shop.orders"))
                .build();

        assertThat(browser.send(results, BodyHandlers.ofString()).statusCode()).isEqualTo(401);
        assertThat(browser.send(signIn, BodyHandlers.ofString()).statusCode()).isEqualTo(200);
        assertThat(browser.send(results, BodyHandlers.ofString()).body()).contains("\"PASS\"", "\"FAIL\"");
    }

    @Test
    void credentialsAreForTheOwnerAloneAndInNoLog() throws IOException {
        for (String file : List.of("admin.token", "admin.password", "secrets/worker.token", "secrets/demo.password")) {
            assertThat(Files.getPosixFilePermissions(installation.directory().resolve(file)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            for (String process : List.of("db", "master", "worker-1", "monitor", "ui-bff")) {
                assertThat(installation.read("logs/" + process + ".log") + installation.output())
                        .doesNotContain(installation.read(file));
            }
        }
    }
}
