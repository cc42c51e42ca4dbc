package dev.assay.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * Slack's incoming webhooks. Its codes are HTTP statuses: 404 for an unknown address, 400 for text that is missing or
 * longer than a section may be, and 429 for a second message within a second.
 */
public final class SlackStandIn extends RobotStandIn {
    private static final int MAX_CHARACTERS = 3000;
    private static final Map<Integer, String> ERRORS = Map.of(
            400, "invalid_payload",
            403, "action_prohibited",
            404, "channel_not_found",
            410, "channel_is_archived",
            429, "rate_limited");

    private SlackStandIn(Clock clock) {
        super(clock);
    }

    public static SlackStandIn start(Clock clock) {
        return new SlackStandIn(clock);
    }

    @Override
    String target(String key) {
        return "/services/T0/B0/" + key;
    }

    @Override
    Message read(URI uri, JsonNode request, Instant time) {
        return new Message(lastPathPart(uri), "text", request.path("text").asText(), time, request);
    }

    @Override
    int judge(Message message, URI uri, int requestBytes) {
        if (isUnknown(message)) {
            return 404;
        }
        if (message.content().isEmpty() || message.content().length() > MAX_CHARACTERS) {
            return 400;
        }
        return recent(message, Duration.ofSeconds(1)) == 0 ? 0 : 429;
    }

    @Override
    Reply reply(int code) {
        return code == 0 ? new Reply(200, "ok") : new Reply(code, ERRORS.getOrDefault(code, "error"));
    }
}
