package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedInstallation.class)
class GrpcurlTest {
    private static final String CREATE = "assay.v1.CheckService/CreateCheck";

    @Test
    void clientWithoutTheProtosCreatesACheckOnlyWithAToken(Installation installation) throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase()) {
            database.execute("CREATE TABLE orders (id INT)");
            String dataset = Sources.dataset(database, "orders");
            installation
                    .apply(Sources.yaml(database) + "datasets: [{name: " + dataset + "}]")
                    .expect(0);
            String token = "authorization: Bearer " + installation.read("admin.token");
            String server = installation.server();
            String check = """
                    {"check": {"dataset_name": "%s", "check_name": "by grpcurl", "check_yml": "row_count > 0"}}
                    """.formatted(dataset);

            Command anonymous = grpcurl("-plaintext", "-d", check, server, CREATE);
            Command withTokenForReflectionOnly =
                    grpcurl("-plaintext", "-reflect-header", token, "-d", check, server, CREATE);
            assertThat(anonymous.err()).contains("Unauthenticated");
            assertThat(withTokenForReflectionOnly.err()).contains("Unauthenticated");
            assertThat(installation.get("checks", dataset).records()).isEmpty();

            assertThat(grpcurl("-plaintext", "-H", token, server, "list")
                            .expect(0)
                            .out())
                    .contains("assay.v1.CheckService", "grpc.health.v1.Health");
            grpcurl("-plaintext", "-H", token, "-d", check, server, CREATE).expect(0);
            assertThat(installation.get("checks", dataset).column("check_name")).containsExactly("by grpcurl");
        }
    }

    private static Command grpcurl(String... arguments) {
        String program = Objects.requireNonNull(
                System.getenv("ASSAY_TEST_GRPCURL"), "ASSAY_TEST_GRPCURL is not set: run the tests with bin/test");
        return Command.run(Map.of(), program, arguments);
    }
}
