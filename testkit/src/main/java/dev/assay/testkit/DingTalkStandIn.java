package dev.assay.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * DingTalk's custom robots. It refuses with HTTP 200 and a code: an unknown token, a wrong or old signature, a request
 * over 20,000 bytes, and a robot's 21st message in a minute, which also blocks the robot for ten minutes.
 */
public final class DingTalkStandIn extends RobotStandIn {
    private static final int MAX_REQUEST_BYTES = 20_000;
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Duration BLOCK = Duration.ofMinutes(10);

    private final Map<String, Instant> blockedUntil = new HashMap<>();

    private DingTalkStandIn(Clock clock) {
        super(clock);
    }

    public static DingTalkStandIn start(Clock clock) {
        return new DingTalkStandIn(clock);
    }

    @Override
    String target(String key) {
        return "/robot/send?access_token=" + key;
    }

    @Override
    Message read(URI uri, JsonNode request, Instant time) {
        String type = request.path("msgtype").asText();
        return new Message(
                parameter(uri, "access_token"),
                type,
                request.path(type).path("text").asText(),
                time,
                request);
    }

    @Override
    int judge(Message message, URI uri, int requestBytes) {
        if (isUnknown(message)) {
            return 400101;
        }
        if (!secretOf(message).isEmpty() && !isSigned(message, uri)) {
            return 310000;
        }
        if (requestBytes > MAX_REQUEST_BYTES) {
            return 460101;
        }
        if (!message.type().equals("markdown")
                || message.content().isEmpty()
                || message.request().at("/markdown/title").asText().isEmpty()) {
            return 400105;
        }
        if (recent(message, Duration.ofMinutes(1)) >= MESSAGES_A_MINUTE) {
            blockedUntil.put(message.key(), message.time().plus(BLOCK));
        }
        return message.time().isBefore(blockedUntil.getOrDefault(message.key(), Instant.MIN)) ? 410100 : 0;
    }

    @Override
    Reply reply(int code) {
        return new Reply(200, "{\"errcode\":" + code + ",\"errmsg\":\"" + (code == 0 ? "ok" : "error") + "\"}");
    }

    private boolean isSigned(Message message, URI uri) {
        String timestamp = parameter(uri, "timestamp");
        String secret = secretOf(message);
        return timestamp.matches("[0-9]{1,15}")
                && isWithinAnHour(Instant.ofEpochMilli(Long.parseLong(timestamp)), message)
                && parameter(uri, "sign").equals(base64Hmac(secret, timestamp + "\n" + secret));
    }
}
