package dev.assay.worker;

import static dev.assay.worker.LeaseServer.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(HealthTest.MasterResource.class)
class HealthTest {
    private final HttpClient client = HttpClient.newHttpClient();

    @TestHTTPResource
    URI root;

    LeaseServer master;

    @Test
    void isReadyOnlyWhileAMasterHasWelcomedIt() throws Exception {
        await().until(() -> status("/q/health/ready") == 200);

        master.close();
        await().until(() -> status("/q/health/ready") == 503);
        assertThat(status("/q/health/live")).isEqualTo(200);

        master.start();
        await().until(() -> status("/q/health/ready") == 200);
    }

    @Test
    void servesNoMetricsToAStranger() throws Exception {
        assertThat(status("/q/metrics")).isEqualTo(401);
    }

    private int status(String path) throws IOException, InterruptedException {
        return client.send(HttpRequest.newBuilder(root.resolve(path)).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    public static final class MasterResource implements QuarkusTestResourceLifecycleManager {
        private LeaseServer master;

        @Override
        public Map<String, String> start() {
            master = new LeaseServer();
            return Map.of("assay.worker.server", master.address(), "assay.worker.token", LeaseServer.TOKEN);
        }

        @Override
        public void inject(TestInjector injector) {
            injector.injectIntoFields(master, new TestInjector.MatchesType(LeaseServer.class));
        }

        @Override
        public void stop() {
            master.close();
        }
    }
}
