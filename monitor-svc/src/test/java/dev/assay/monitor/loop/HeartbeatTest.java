package dev.assay.monitor.loop;

import static dev.assay.v1.Result.State.FAIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.MonitorFixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HeartbeatTest extends MonitorFixture {
    @Inject
    Heartbeat heartbeat;

    @Test
    void oneBeatSendsAFailureAndDoesNotWaitForItsReceiver() {
        webhook("hook", "/");
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        receiver.answerWith(request -> answer.join());
        ResultRow result = report(check("rows", "hook"), FAIL, 1);

        heartbeat.beat().await().atMost(PATIENCE);
        assertThat(tag(result)).isEqualTo("PENDING");

        answer.complete(200);
        await().atMost(PATIENCE).until(() -> tag(result).equals("SENT"));
    }
}
