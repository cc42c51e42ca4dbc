package dev.assay.monitor.send;

import static dev.assay.v1.Result.State.FAIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultDetailRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.DeliveryFixture;
import dev.assay.monitor.Receiver;
import dev.assay.v1.Channel;
import dev.assay.v1.LocalText;
import dev.assay.v1.NoticeContent;
import dev.assay.v1.ResultDetail;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class DeliveryLogTest extends DeliveryFixture {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Inject
    DeliveryStore deliveries;

    @Inject
    Upkeep upkeep;

    @Test
    void everyAttemptIsLoggedAndARetryKeepsTheKey() {
        webhook("hook", "/");
        receiver.answerWith(
                request -> List.of(429, 500, 400, 200).get(receiver.requests().size() - 1));
        ResultRow result = tell("hook", report(check("rows"), FAIL, 1));
        send();
        sendAfter(Duration.ofMinutes(2));
        sendAfter(MINUTE);
        assertThat(tag(result)).isEqualTo("FAILED");

        long id = (long) database.number("SELECT id FROM delivery");
        inTransaction(() -> deliveries.find(id).chain(found -> deliveries.requeue(found.orElseThrow())));
        assertThat(tag(result)).isEqualTo("PENDING");
        send();

        assertThat(tag(result)).isEqualTo("SENT");
        assertThat(outcomes()).containsExactly("DEFERRED", "UNKNOWN", "REFUSED", "SENT");
        assertThat(receiver.requests().stream().map(Receiver.Request::body).distinct())
                .hasSize(1);
        assertThat(database.column("SELECT failing_since FROM channel")).containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource({"500,1,FAILED", "429,2,SENT"})
    void atMostOnceRepeatsOnlyWhatSurelyDidNotArrive(int status, int requests, String tag) {
        atMostOnceWebhook();
        receiver.answerWith(request -> receiver.requests().size() == 1 ? status : 200);
        ResultRow result = tell("hook", report(check("rows"), FAIL, 1));
        send();
        sendAfter(Duration.ofMinutes(2));

        assertThat(receiver.requests()).hasSize(requests);
        assertThat(tag(result)).isEqualTo(tag);
    }

    @Test
    void atMostOnceDoesNotRepeatTheMessageOfAMonitorThatStalled() {
        atMostOnceWebhook();
        CompletableFuture<Integer> lateAnswer = new CompletableFuture<>();
        receiver.answerWith(request -> lateAnswer.join());
        ResultRow result = tell("hook", report(check("rows"), FAIL, 1));
        CompletableFuture<Void> stalled = sender.runOnce().subscribeAsCompletionStage();
        await().atMost(PATIENCE).until(() -> receiver.requests().size() == 1);

        sendAfter(Sender.CLAIM_DURATION);

        assertThat(tag(result)).isEqualTo("FAILED");
        assertThat(outcomes()).containsExactly("UNKNOWN");
        lateAnswer.complete(200);
        stalled.join();
        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void noticeReachesPeopleInWordsAndProgramsInFieldsAndLeavesTheLogWithAge() {
        webhook("hook", "/");
        robot("oncall", "key");
        NoticeContent notice = NoticeContent.newBuilder()
                .setEvent("reprocess")
                .setTitle(LocalText.newBuilder().setEnglish("A partition is missing"))
                .setLinkPath("/datasets/a.b.c/partitions")
                .setDataJson("{\"partitions\": [\"2026-03-01\"]}")
                .build();
        enqueue(List.of(Outgoing.notice("hook", notice), Outgoing.notice("oncall", notice)));
        send();

        JsonObject event = receiver.requests().get(0).json();
        assertThat(event.getString("event")).isEqualTo("reprocess");
        assertThat(event.getJsonArray("partitions")).containsExactly("2026-03-01");
        assertThat(weCom.contents("key").get(0))
                .contains("A partition is missing", "(https://assay.example.com/datasets/a.b.c/partitions)");

        upkeep.prune().await().atMost(PATIENCE);
        assertThat(outcomes()).hasSize(2);
        clock.advance(Upkeep.LOG_AGE.plus(MINUTE));
        upkeep.prune().await().atMost(PATIENCE);
        assertThat(database.column("SELECT id FROM message UNION SELECT id FROM delivery"))
                .isEmpty();
    }

    @Test
    void alertQuotesTheExpectedRangeAndTheComparedValue() {
        robot("oncall", "key");
        ResultRow result = result(check("revenue"), FAIL, 1);
        result.expectedLower = 980.123456;
        result.expectedUpper = 1210.98765;
        store(List.of(result));
        ResultDetailRow detail = new ResultDetailRow();
        detail.resultId = result.id;
        detail.detail = ResultDetail.newBuilder().setComparedValue(1100).build().toByteArray();
        store(List.of(detail));
        tell("oncall", result);
        send();

        assertThat(weCom.contents("key").get(0)).contains("Expected range: 980.1 to 1211", "Compared with: 1100");
    }

    @ParameterizedTest
    @CsvSource({
        "'**{{check_name}}** is {{result_value}}', '**rows** is 17'",
        "'{{no_longer_known}}', 'Failed</font>: rows'",
        "'{{reason}}{{reason}}{{reason}}{{reason}}{{reason}}{{reason}}', 'Failed</font>: rows'"
    })
    void templateWordsTheMessageUnlessItIsBrokenOrComesOutTooLong(String template, String expected) {
        robot("oncall", "key");
        ResultRow result = result(check("rows"), FAIL, 1);
        result.reason = "数".repeat(250);
        store(List.of(result));
        enqueue(List.of(Outgoing.failure("oncall", result, null).withTemplate(template)));
        send();

        assertThat(weCom.contents("key").get(0)).contains(expected, link(result));
    }

    private void atMostOnceWebhook() {
        channel("hook", Channel.Type.WEBHOOK, channel -> {
            channel.sealedUrl = secrets.seal(receiver.url("/"));
            channel.atMostOnce = true;
        });
    }
}
