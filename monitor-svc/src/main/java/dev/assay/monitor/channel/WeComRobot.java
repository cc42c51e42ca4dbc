package dev.assay.monitor.channel;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.monitor.message.Alert;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A robot in a WeCom group. */
final class WeComRobot implements Notifier {
    private static final int CAPACITY = 50;
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final Poster poster;
    private final ChannelUrl url;

    WeComRobot(Poster poster, ChannelUrl url) {
        this.poster = poster;
        this.url = url;
    }

    @Override
    public int capacity() {
        return CAPACITY;
    }

    @Override
    public int fit(List<Alert> alerts) {
        return WeComMarkdown.fit(alerts);
    }

    // We count a message when it leaves and WeCom when it arrives, which may be a whole time-out later.
    @Override
    public Optional<SendLimit> limit() {
        String robot = url.host() + " " + url.target().replaceFirst("^.*[?&]key=([^&]+).*$", "$1");
        return Optional.of(SendLimit.of("wecom " + robot, MESSAGES_A_MINUTE, MINUTE.plus(Poster.TIMEOUT)));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts) {
        return post(WeComMarkdown.render(alerts));
    }

    @Override
    public Uni<Outcome> sendTest(String idempotencyKey) {
        return post(WeComMarkdown.test());
    }

    private Uni<Outcome> post(String markdown) {
        JsonObject message = JsonObject.of("msgtype", "markdown", "markdown", JsonObject.of("content", markdown));
        return poster.post(url, Map.of(), message.encode(), WeComRobot::judge);
    }

    // WeCom refuses with HTTP 200. Its errmsg is left out, since nothing says that it never quotes the key.
    private static Outcome judge(String reply) {
        return errorCode(reply)
                .map(WeComRobot::judgeCode)
                .orElse(Outcome.retry("the reply has no errcode, so it is not WeCom's"));
    }

    private static Outcome judgeCode(int code) {
        String answer = "WeCom answered errcode " + code;
        return switch (code) {
            case 0 -> Outcome.SENT;
            case -1, 45033 -> Outcome.retry(answer + ": it is busy");
            case 45009 -> new Outcome(Outcome.Status.RETRY, answer + ": the robot is over its rate limit", MINUTE);
            case 93000 -> Outcome.refused(answer + ": the robot's address is wrong, or the robot was removed");
            default -> Outcome.refused(answer);
        };
    }

    private static Optional<Integer> errorCode(String reply) {
        try {
            return Json.decodeValue(reply) instanceof JsonObject object
                            && object.getValue("errcode") instanceof Number code
                    ? Optional.of(code.intValue())
                    : Optional.empty();
        } catch (DecodeException e) {
            return Optional.empty();
        }
    }
}
