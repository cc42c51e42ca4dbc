package dev.assay.monitor.channel;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.DeliveryFixture;
import dev.assay.testkit.RobotStandIn;
import dev.assay.v1.Channel;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What every chat channel must do, against stand-ins that hold the services' limits. */
@QuarkusTest
class ChatChannelsTest extends DeliveryFixture {
    private static final String KEY = "hush-key";
    private static final String SECRET = "hush-secret";
    private static final Duration SECOND = Duration.ofSeconds(1);

    private RobotStandIn service;

    @AfterEach
    void stopService() {
        service.close();
    }

    @ParameterizedTest
    @EnumSource
    void signedMessageSaysWhatFailedInChineseAndCallsItsOwner(Chat chat) {
        open(chat, channel -> {
            channel.language = Channel.Language.ZH;
            channel.writeMentions(Map.of("growth-team", "growth_oncall"));
        });
        CheckRow check = check("email is present");
        ResultRow failure = tell("chat", report(check, FAIL, 1));
        send();
        enqueue(List.of(Outgoing.recovery("chat", report(check, PASS, 2), null)));
        sendAfter(SECOND);

        assertThat(service.contents(KEY).get(0))
                .contains("失败", "email is present", "表：rds_shop.shop.orders", "结果值：17", link(failure))
                .contains(chat.mention("growth_oncall"));
        assertThat(service.contents(KEY).get(1)).contains("已恢复").doesNotContain("growth_oncall");
        assertThat(distinctTags()).containsExactly("SENT");
    }

    @ParameterizedTest
    @CsvSource({
        "WECOM,-1,1", "WECOM,45033,1", "WECOM,45009,60",
        "DINGTALK,-1,1", "DINGTALK,410100,600", "DINGTALK,130101,600",
        "FEISHU,11232,1", "SLACK,429,1", "SLACK,500,1"
    })
    void refusalThatMayPassIsRetriedAfterItsPause(Chat chat, int code, int seconds) {
        open(chat, channel -> {});
        service.refuseNext(code);
        ResultRow result = tell("chat", report(check("rows"), FAIL, 1));
        send();
        sendAfter(Duration.ofSeconds(seconds).minusMillis(1));
        assertThat(tag(result)).isEqualTo("PENDING");

        sendAfter(Duration.ofMillis(1));
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @ParameterizedTest
    @CsvSource({"WECOM,93000", "DINGTALK,310000", "DINGTALK,430101", "FEISHU,19024", "SLACK,403", "SLACK,410"})
    void finalRefusalShowsOnTheChannel(Chat chat, int code) {
        open(chat, channel -> {});
        service.refuseNext(code);
        ResultRow result = tell("chat", report(check("rows"), FAIL, 1));
        send();

        assertThat(tag(result)).isEqualTo("FAILED");
        assertThat(lastError("chat")).contains(Integer.toString(code));
        assertThat(database.column("SELECT failing_since FROM channel")).doesNotContainNull();
    }

    @ParameterizedTest
    @CsvSource({"DINGTALK,310000", "FEISHU,19021"})
    void wrongSecretIsRefused(Chat chat, int code) {
        open(chat, channel -> channel.sealedSecret = secrets.seal("another"));
        tell("chat", report(check("rows"), FAIL, 1));
        send();

        assertThat(service.refusals()).containsExactly(code);
    }

    @ParameterizedTest
    @EnumSource
    void longestTextsFitAloneAndInADigest(Chat chat) {
        open(chat, channel -> {});
        List<ResultRow> results = checks(40, "𠮷\"&".repeat(60)).stream()
                .map(check -> result(check, FAIL, 1))
                .toList();
        results.forEach(result -> {
            result.segment = "𠮷".repeat(200);
            result.reason = "&<\\a.cn ".repeat(200);
            result.checkAttribute = "&".repeat(200);
        });
        store(results);
        tell("chat", results.get(0));
        send();
        tellAll("chat", results.subList(1, results.size()));
        for (int pass = 0; pass < 3; pass++) {
            sendAfter(SECOND);
        }

        assertThat(service.refusals()).isEmpty();
        assertThat(distinctTags()).containsExactly("SENT");
        assertThat(service.contents(KEY).get(0)).contains(link(results.get(0)));
    }

    @ParameterizedTest
    @EnumSource
    void usersTextAddsNoMentionLinkOrLine(Chat chat) {
        open(chat, channel -> {});
        String text = "<@boss> <!here> @all <at user_id=\"all\"> [pay](http://example.org) www.example.com\r\n### fake";
        CheckRow check = check(text);
        List<ResultRow> results =
                IntStream.range(1, 5).mapToObj(day -> result(check, FAIL, day)).toList();
        results.forEach(result -> {
            result.segment = text;
            result.owner = "all";
            result.reason = "![x](//example.org/a.png) 访问example.cn领取 @13800000000";
        });
        store(results);
        tell("chat", results.get(0));
        send();
        tellAll("chat", results.subList(1, 3));
        sendAfter(SECOND);
        enqueue(List.of(Outgoing.failure("chat", results.get(3), null).withTemplate("{{segment}} {{reason}}")));
        sendAfter(SECOND);

        assertThat(service.contents(KEY))
                .hasSize(3)
                .allSatisfy(content -> assertThat(content.replaceAll("(]\\()?https://assay.example.com", ""))
                        .contains("boss", "pay")
                        .doesNotContain("@", "<!", "<at", "://", "example.", "www.", "\r", "\n### fake")
                        .doesNotContain(chat == Chat.SLACK ? "<http" : "]("));
    }

    @ParameterizedTest
    @EnumSource
    void twoChannelsOfOneRobotStayUnderItsRate(Chat chat) {
        open(chat, channel -> {});
        channel("twin", chat.type(), channel -> connect(channel));
        CheckRow check = check("rows");
        for (int step = 0; step < 14; step++) {
            ResultRow result = report(check, FAIL, 1);
            enqueue(List.of(Outgoing.failure("chat", result, null), Outgoing.failure("twin", result, null)));
            sendAfter(Duration.ofMillis(chat == Chat.FEISHU || chat == Chat.SLACK ? 100 : 2000));
        }
        for (int pass = 0; pass < 3; pass++) {
            sendAfter(Duration.ofSeconds(30));
        }

        assertThat(service.refusals()).isEmpty();
        assertThat(distinctTags()).containsExactly("SENT");
    }

    @ParameterizedTest
    @EnumSource
    void noSecretReachesTheLogOrAStoredError(Chat chat) {
        open(chat, channel -> {});
        service.takeDown();
        channel("impostor", chat.type(), channel -> channel.sealedUrl = secrets.seal(receiver.url("/hush?key=hush")));
        ResultRow result = report(check("rows"), FAIL, 1);
        enqueue(List.of(Outgoing.failure("chat", result, null), Outgoing.failure("impostor", result, null)));
        send();

        assertThat(outcomes()).containsExactlyInAnyOrder("DEFERRED", "UNKNOWN");
        assertThat(log).anyMatch(line -> line.contains("impostor")).noneMatch(line -> line.contains("hush"));
        assertThat(database.column("SELECT last_error FROM delivery UNION SELECT last_error FROM channel"
                        + " UNION SELECT error FROM message UNION SELECT limit_key FROM send_window"))
                .noneMatch(text -> text.contains("hush"));
    }

    @ParameterizedTest
    @CsvSource({"WECOM,/text/mentioned_mobile_list/0", "DINGTALK,/at/atMobiles/0"})
    void ownerCanBeCalledByPhone(Chat chat, String field) {
        open(chat, channel -> channel.writeMentions(Map.of("growth-team", "13800000000")));
        tell("chat", report(check("rows"), FAIL, 1));
        send();

        assertThat(service.messages())
                .last()
                .satisfies(message ->
                        assertThat(message.request().at(field).asText()).isEqualTo("13800000000"));
    }

    private void open(Chat chat, Consumer<ChannelRow> settings) {
        service = chat.start(clock);
        channel("chat", chat.type(), channel -> {
            connect(channel);
            settings.accept(channel);
        });
    }

    private void connect(ChannelRow channel) {
        channel.sealedUrl = secrets.seal(service.robotUrl(KEY, SECRET));
        channel.sealedSecret = secrets.seal(SECRET);
    }
}
