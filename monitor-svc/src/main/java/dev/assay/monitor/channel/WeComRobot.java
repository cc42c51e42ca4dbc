package dev.assay.monitor.channel;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Phrase;
import dev.assay.v1.Channel.Language;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A robot in a WeCom group. */
final class WeComRobot extends ChatNotifier {
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Duration MINUTE = Duration.ofMinutes(1);

    WeComRobot(Poster poster, ChannelUrl url, Mentions mentions) {
        super(poster, url, mentions.orOwnersThemselves());
    }

    // We count a message when it leaves and WeCom when it arrives, which may be a whole time-out later.
    @Override
    public Optional<SendLimit> limit() {
        String robot = url.host() + " " + url.target().replaceFirst("^.*[?&]key=([^&]+).*$", "$1");
        return Optional.of(SendLimit.of("wecom " + robot, MESSAGES_A_MINUTE, MINUTE.plus(Poster.TIMEOUT)));
    }

    @Override
    public int cost(List<Alert> alerts) {
        return mentions.phones(alerts).isEmpty() ? 1 : 2;
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        List<String> phones = mentions.phones(alerts);
        return post("markdown", JsonObject.of("content", text(alerts).render(alerts, listLink)))
                .chain(outcome -> outcome.status() == Outcome.Status.SENT && !phones.isEmpty()
                        ? call(phones, alerts.get(0).language())
                        : Uni.createFrom().item(outcome));
    }

    // Only a text message can mention by phone. The alert has arrived, so it is not repeated if this one fails.
    private Uni<Outcome> call(List<String> phones, Language language) {
        return post(
                        "text",
                        JsonObject.of(
                                "content",
                                Phrase.SEE_ABOVE.in(language),
                                "mentioned_mobile_list",
                                new JsonArray(phones)))
                .map(outcome -> outcome.status() == Outcome.Status.SENT
                        ? outcome
                        : Outcome.of(Outcome.Status.SENT, "the mention by phone failed: " + outcome.problem()));
    }

    @Override
    ChatText text(List<Alert> alerts) {
        return new ChatText(
                Markup.WECOM,
                mentions.userIds(alerts).stream().map(id -> "<@" + id + ">").collect(joining(" ")));
    }

    private Uni<Outcome> post(String type, JsonObject content) {
        return poster.post(
                url,
                Map.of(),
                JsonObject.of("msgtype", type, type, content).encode(),
                reply -> RobotReplies.judge(reply, "WeCom", "errcode", WeComRobot::judge));
    }

    private static Outcome judge(int code, String answer) {
        return switch (code) {
            case -1, 45033 -> Outcome.retry(answer + ": it is busy");
            case 45009 ->
                Outcome.retry(answer + ": the robot is over its rate limit").after(MINUTE);
            case 93000 -> Outcome.refused(answer + ": the robot's address is wrong, or the robot was removed");
            default -> Outcome.refused(answer);
        };
    }
}
