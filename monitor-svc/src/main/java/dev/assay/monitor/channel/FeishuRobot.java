package dev.assay.monitor.channel;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A custom bot in a Feishu group. */
final class FeishuRobot extends ChatNotifier {
    private static final int MESSAGES_A_MINUTE = 100;
    // Five a second are allowed.
    private static final Duration GAP = Duration.ofMillis(250);

    private final String secret;
    private final Clock clock;

    /** With an empty secret, requests are not signed. */
    FeishuRobot(Poster poster, ChannelUrl url, String secret, Mentions mentions, Clock clock) {
        super(poster, url, mentions);
        this.secret = secret;
        this.clock = clock;
    }

    @Override
    public Optional<SendLimit> limit() {
        return Optional.of(
                SendLimit.of("feishu " + url.withoutQuery(), MESSAGES_A_MINUTE, Poster.TIMEOUT.plusMinutes(1))
                        .withGap(GAP));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        JsonObject message = JsonObject.of(
                "msg_type",
                "text",
                "content",
                JsonObject.of("text", text(alerts).render(alerts, listLink)));
        if (!secret.isEmpty()) {
            // Unlike DingTalk, Feishu makes the time a part of the key, and signs nothing.
            String timestamp = Long.toString(clock.instant().getEpochSecond());
            message.put("timestamp", timestamp)
                    .put("sign", Base64.getEncoder().encodeToString(Hmac.sign(timestamp + "\n" + secret, "")));
        }
        return poster.post(
                url,
                Map.of(),
                message.encode(),
                reply -> RobotReplies.judge(reply, "Feishu", "code", FeishuRobot::judge));
    }

    @Override
    ChatText text(List<Alert> alerts) {
        return new ChatText(
                Markup.FEISHU,
                mentions.all(alerts).stream()
                        .map(id -> "<at user_id=\"" + id + "\"></at>")
                        .collect(joining(" ")));
    }

    private static Outcome judge(int code, String answer) {
        return switch (code) {
            case 11232, 99991400 -> Outcome.retry(answer + ": it is throttling messages");
            case 19021 -> Outcome.refused(answer + ": the secret is wrong, or the monitor's clock is an hour off");
            case 19022 -> Outcome.refused(answer + ": the monitor's address is not among the bot's allowed ones");
            case 19024 -> Outcome.refused(answer + ": the message has none of the bot's keywords");
            default -> Outcome.refused(answer);
        };
    }
}
