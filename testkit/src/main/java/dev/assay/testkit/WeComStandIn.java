package dev.assay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * WeCom's group robots. Like the real service it refuses with HTTP 200 and a code in the body: an unknown key, an
 * unknown type, content that is empty or over the limit in UTF-8 bytes, and a robot's 21st message in a minute.
 */
public final class WeComStandIn extends RobotStandIn {
    private static final Map<String, Integer> MAX_BYTES = Map.of("text", 2048, "markdown", 4096, "markdown_v2", 4096);
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Map<Integer, String> ERRORS = Map.of(
            0, "ok",
            -1, "system busy",
            40008, "invalid message type",
            40058, "content exceed max length",
            44004, "empty content",
            45009, "api freq out of limit",
            45033, "api concurrent out of limit",
            93000, "invalid webhook url");

    private WeComStandIn(Clock clock) {
        super(clock);
    }

    public static WeComStandIn start() {
        return start(Clock.systemUTC());
    }

    public static WeComStandIn start(Clock clock) {
        return new WeComStandIn(clock);
    }

    @Override
    String target(String key) {
        return "/cgi-bin/webhook/send?key=" + key;
    }

    @Override
    Message read(URI uri, JsonNode request, Instant time) {
        String type = request.path("msgtype").asText();
        return new Message(
                parameter(uri, "key"), type, request.path(type).path("content").asText(), time, request);
    }

    @Override
    int judge(Message message, URI uri, int requestBytes) {
        if (isUnknown(message)) {
            return 93000;
        }
        Integer maxBytes = MAX_BYTES.get(message.type());
        if (maxBytes == null) {
            return 40008;
        }
        if (message.content().isEmpty()) {
            return 44004;
        }
        if (message.content().getBytes(UTF_8).length > maxBytes) {
            return 40058;
        }
        return recent(message, Duration.ofMinutes(1)) < MESSAGES_A_MINUTE ? 0 : 45009;
    }

    @Override
    Reply reply(int code) {
        return new Reply(200, "{\"errcode\":" + code + ",\"errmsg\":\"" + ERRORS.getOrDefault(code, "error") + "\"}");
    }
}
