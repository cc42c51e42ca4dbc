package dev.assay.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Feishu's custom bots. It refuses with HTTP 200 and a {@code code}: an unknown token, a wrong or old signature, a
 * request that is malformed or over 20 KB, and more than 5 messages a second or 100 a minute.
 */
public final class FeishuStandIn extends RobotStandIn {
    private static final int MAX_REQUEST_BYTES = 20_000;
    private static final int MESSAGES_A_SECOND = 5;
    private static final int MESSAGES_A_MINUTE = 100;

    private FeishuStandIn(Clock clock) {
        super(clock);
    }

    public static FeishuStandIn start(Clock clock) {
        return new FeishuStandIn(clock);
    }

    @Override
    String target(String key) {
        return "/open-apis/bot/v2/hook/" + key;
    }

    @Override
    Message read(URI uri, JsonNode request, Instant time) {
        return new Message(
                lastPathPart(uri),
                request.path("msg_type").asText(),
                request.at("/content/text").asText(),
                time,
                request);
    }

    @Override
    int judge(Message message, URI uri, int requestBytes) {
        if (isUnknown(message)) {
            return 19001;
        }
        if (!secretOf(message).isEmpty() && !isSigned(message)) {
            return 19021;
        }
        if (requestBytes > MAX_REQUEST_BYTES
                || !message.type().equals("text")
                || message.content().isEmpty()) {
            return 9499;
        }
        boolean hasRoom = recent(message, Duration.ofSeconds(1)) < MESSAGES_A_SECOND
                && recent(message, Duration.ofMinutes(1)) < MESSAGES_A_MINUTE;
        return hasRoom ? 0 : 11232;
    }

    @Override
    Reply reply(int code) {
        return new Reply(
                200, "{\"code\":" + code + ",\"msg\":\"" + (code == 0 ? "success" : "error") + "\",\"data\":{}}");
    }

    private boolean isSigned(Message message) {
        JsonNode timestamp = message.request().path("timestamp");
        return timestamp.isTextual()
                && isWithinAnHour(Instant.ofEpochSecond(timestamp.asLong()), message)
                && message.request()
                        .path("sign")
                        .asText()
                        .equals(base64Hmac(timestamp.asText() + "\n" + secretOf(message), ""));
    }
}
