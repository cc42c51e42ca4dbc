package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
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
