package dev.assay.monitor.send;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.result.ResultRow;
import dev.assay.metadata.secret.Secrets;
import dev.assay.monitor.MonitorFixture;
import dev.assay.monitor.Receiver;
import dev.assay.v1.Channel;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SenderTest extends MonitorFixture {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Inject
    DeliveryStore deliveries;

    @Test
    void tagIsPendingWhileAnyDeliveryIsAndThenFailedIfAnyFailed() {
        robot("oncall", "key");
        webhook("hook", "/");
        receiver.answerWith(request -> 404);
        weCom.takeDown();
        ResultRow result = report(check("rows", "oncall", "hook"), FAIL, 1);

        runMonitor();
        assertThat(tag(result)).isEqualTo("PENDING");

        weCom.bringBack();
        runMonitorAfter(MINUTE);
        assertThat(weCom.messages()).hasSize(1);
        assertThat(tag(result)).isEqualTo("FAILED");
    }

    @Test
    void pausesDoubleUpToACap() {
        webhook("hook", "/");
        receiver.answerWith(request -> 503);
        report(check("rows", "hook"), FAIL, 1);
        runMonitor();

        for (int seconds : List.of(1, 2, 4, 8, 15, 15)) {
            int attempts = receiver.requests().size();
            runMonitorAfter(Duration.ofSeconds(seconds).minusMillis(1));
            assertThat(receiver.requests()).hasSize(attempts);
            runMonitorAfter(Duration.ofMillis(1));
            assertThat(receiver.requests()).hasSize(attempts + 1);
        }
    }

    @Test
    void alertIsGivenUpADayAfterItsFirstAttemptHoweverOldItIs() {
        webhook("hook", "/");
        receiver.answerWith(request -> 503);
        reportAll(checks(3, "rows ", "hook"), FAIL, 1);
        intake.runOnce().await().atMost(PATIENCE);

        runMonitorAfter(Duration.ofDays(3));
        runMonitorAfter(Duration.ofHours(24).minus(MINUTE));
        assertThat(distinctTags()).containsExactly("PENDING");

        runMonitorAfter(MINUTE);
        assertThat(distinctTags()).containsExactly("FAILED");
    }

    @Test
    void channelThatHangsDelaysNoOther() {
        robot("oncall", "key");
        webhook("hook", "/");
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        receiver.answerWith(request -> answer.join());
        report(check("rows", "hook", "oncall"), FAIL, 1);
        CompletableFuture<Void> stuck = pass().subscribeAsCompletionStage();
        await().atMost(PATIENCE).until(() -> receiver.requests().size() == 1);

        report(check("more rows", "hook", "oncall"), FAIL, 1);
        runMonitorAfter(Duration.ofSeconds(10));

        await().atMost(PATIENCE).until(() -> weCom.messages().size() == 2);
        assertThat(stuck).isNotDone();
        answer.complete(200);
        stuck.join();
        assertThat(distinctTags()).containsExactly("SENT");
    }

    @Test
    void alertThatItsReceiverChokesOnHoldsUpOnlyItsOwnCheck() {
        webhook("hook", "/");
        receiver.answerWith(request -> request.body().contains("\"check_name\":\"odd\"") ? 500 : 200);
        CheckRow odd = check("odd", "hook");
        report(odd, FAIL, 1);
        report(odd, PASS, 2);
        ResultRow other = report(check("other", "hook"), FAIL, 1);

        runMonitor();
        runMonitorAfter(MINUTE);

        assertThat(tag(other)).isEqualTo("SENT");
        assertThat(receiver.requests()).noneMatch(request -> request.body().contains("recovery"));
    }

    @Test
    void messageOfAStalledMonitorIsSentAgainWithTheSameKeyAndItsLateFailureIsIgnored() {
        webhook("hook", "/");
        CompletableFuture<Integer> lateAnswer = new CompletableFuture<>();
        receiver.answerWith(request -> receiver.requests().size() == 1 ? lateAnswer.join() : 503);
        ResultRow result = report(check("rows", "hook"), FAIL, 1);
        CompletableFuture<Void> stalled = pass().subscribeAsCompletionStage();
        await().atMost(PATIENCE).until(() -> receiver.requests().size() == 1);

        runMonitorAfter(Duration.ofSeconds(10));
        assertThat(receiver.requests()).hasSize(1);
        runMonitorAfter(Sender.CLAIM_DURATION.minusSeconds(10));
        lateAnswer.complete(400);
        stalled.join();
        assertThat(tag(result)).isEqualTo("PENDING");

        receiver.answerWith(request -> 200);
        runMonitorAfter(MINUTE);
        assertThat(tag(result)).isEqualTo("SENT");
        assertThat(receiver.requests()).hasSize(3);
        assertThat(receiver.requests().stream().map(Receiver.Request::body).distinct())
                .hasSize(1);
    }

    @Test
    void racingMonitorsTellEachAlertOnceAndInOrder() {
        webhook("first", "/first");
        webhook("second", "/second");
        List<CheckRow> checks = checks(25, "rows ", "first", "second");
        reportAll(checks, FAIL, 1);
        reportAll(checks, PASS, 2);

        await().atMost(PATIENCE).until(() -> {
            Uni.join().all(pass(), pass(), pass()).andCollectFailures().await().atMost(PATIENCE);
            return distinctTags().equals(List.of("SENT"));
        });

        assertThat(database.column("SELECT state FROM incident")).hasSize(25).containsOnly("RESOLVED");
        assertThat(receiver.requests().stream()
                        .collect(groupingBy(
                                request -> request.target() + request.json().getString("check_name"),
                                mapping(request -> request.json().getString("event"), toList())))
                        .values())
                .hasSize(50)
                .containsOnly(List.of("failure", "recovery"));
    }

    @Test
    void alertForADeletedChannelFails() {
        ResultRow result = report(check("rows", "gone"), FAIL, 1);
        runMonitor();

        assertThat(tag(result)).isEqualTo("FAILED");
        assertThat(log).anyMatch(line -> line.contains("gone: the channel has been deleted"));
    }

    @Test
    void alertWaitsWhileTheEncryptionKeyIsWrong() {
        Secrets otherKey = new Secrets("B".repeat(42) + "A=");
        channel("hook", Channel.Type.WEBHOOK, channel -> channel.sealedUrl = otherKey.seal(receiver.url("/")));
        ResultRow result = report(check("rows", "hook"), FAIL, 1);
        runMonitor();

        assertThat(tag(result)).isEqualTo("PENDING");
        assertThat(lastError("hook")).contains("ASSAY_ENCRYPTION_KEY");
    }

    @Test
    void channelTestGoesFirstAndAlone() {
        robot("oncall", "key");
        report(check("rows", "oncall"), FAIL, 1);
        intake.runOnce().await().atMost(PATIENCE);
        long test = inTransaction(() -> deliveries.insertTest("oncall", clock.instant()));
        runMonitor();

        assertThat(delivery(test).state).isEqualTo(DeliveryRow.State.SENT);
        assertThat(weCom.contents("key")).hasSize(2).first().asString().contains("Test message");
    }

    @Test
    void channelTestIsTriedOnce() {
        robot("oncall", "key");
        weCom.takeDown();
        long test = inTransaction(() -> deliveries.insertTest("oncall", clock.instant()));
        runMonitor();

        assertThat(delivery(test).state).isEqualTo(DeliveryRow.State.FAILED);
        assertThat(delivery(test).lastError).contains("refused the connection");
    }

    @Test
    void noSecretReachesTheLogOrAStoredError() {
        robot("down", "hush-key");
        weCom.takeDown();
        webhook("refusing", "/hush-path/400?token=hush-token");
        webhook("failing", "/hush-path/500?token=hush-token");
        receiver.answerWith(request -> request.target().contains("400") ? 400 : 500);
        channel(
                "impostor",
                Channel.Type.WECOM,
                channel -> channel.sealedUrl = secrets.seal(receiver.url("/?key=hush")));
        report(check("rows", "down", "refusing", "failing", "impostor"), FAIL, 1);
        runMonitor();
        receiver.answerWith(request -> 200);
        runMonitorAfter(MINUTE);

        assertThat(lastError("impostor")).contains("not WeCom's");
        assertThat(log).filteredOn(line -> line.startsWith("WARN")).hasSizeGreaterThanOrEqualTo(4);
        assertThat(log).noneMatch(line -> line.contains("hush"));
        assertThat(database.column("SELECT last_error FROM delivery UNION SELECT last_error FROM channel"
                        + " UNION SELECT limit_key FROM send_window"))
                .noneMatch(text -> text.contains("hush"));
    }

    private DeliveryRow delivery(long id) {
        return inTransaction(() -> deliveries.find(id)).orElseThrow();
    }
}
