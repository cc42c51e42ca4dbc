package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Wording;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A custom robot in a DingTalk group. */
final class DingTalkRobot extends ChatNotifier {
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Duration BLOCK = Duration.ofMinutes(10);
    private static final int TITLE_LENGTH = 100;

    private final String secret;
    private final Clock clock;

    /** With an empty secret, requests are not signed. */
    DingTalkRobot(Poster poster, ChannelUrl url, String secret, Mentions mentions, Clock clock) {
        super(poster, url, mentions);
        this.secret = secret;
        this.clock = clock;
    }

    @Override
    public Optional<SendLimit> limit() {
        String robot = url.host() + " " + url.target().replaceFirst("^.*[?&]access_token=([^&]+).*$", "$1");
        return Optional.of(SendLimit.of("dingtalk " + robot, MESSAGES_A_MINUTE, Poster.TIMEOUT.plusMinutes(1)));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        // The word Assay is in every title, for robots that demand a keyword.
        String title = "[Assay] " + Markup.DINGTALK.defuse(Wording.oneLine(Alert.titleOf(alerts), TITLE_LENGTH));
        JsonObject message = JsonObject.of(
                "msgtype", "markdown",
                "markdown", JsonObject.of("title", title, "text", text(alerts).render(alerts, listLink)),
                "at",
                        JsonObject.of(
                                "atMobiles", new JsonArray(mentions.phones(alerts)),
                                "atUserIds", new JsonArray(mentions.userIds(alerts)),
                                "isAtAll", false));
        return poster.post(
                signedUrl(),
                Map.of(),
                message.encode(),
                reply -> RobotReplies.judge(reply, "DingTalk", "errcode", DingTalkRobot::judge));
    }

    @Override
    ChatText text(List<Alert> alerts) {
        return new ChatText(
                Markup.DINGTALK,
                mentions.all(alerts).stream().map(target -> "@" + target).collect(joining(" ")));
    }

    private ChannelUrl signedUrl() {
        if (secret.isEmpty()) {
            return url;
        }
        long timestamp = clock.millis();
        String sign = Base64.getEncoder().encodeToString(Hmac.sign(secret, timestamp + "\n" + secret));
        String query = "timestamp=" + timestamp + "&sign=" + URLEncoder.encode(sign, UTF_8);
        return url.withTarget(url.target() + (url.target().contains("?") ? "&" : "?") + query);
    }

    private static Outcome judge(int code, String answer) {
        return switch (code) {
            case -1 -> Outcome.retry(answer + ": it is busy");
            case 410100, 130101 ->
                Outcome.retry(answer + ": the robot is blocked for sending too fast")
                        .after(BLOCK);
            case 310000 -> Outcome.refused(answer + ": check the robot's secret, keywords and allowed addresses");
            case 400101, 400102, 400106, 400013 ->
                Outcome.refused(answer + ": the robot's address is wrong, or the robot is off or removed");
            default -> Outcome.refused(answer);
        };
    }
}
