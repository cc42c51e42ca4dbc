package dev.assay.monitor.channel;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Slack incoming webhook. It refuses with a status, so there is no body to judge but its {@code ok}. */
final class SlackWebhook extends ChatNotifier {
    // Slack allows one a second. The count for a minute is ours, to make a burst merge.
    private static final Duration GAP = Duration.ofSeconds(1);
    private static final int MESSAGES_A_MINUTE = 20;

    SlackWebhook(Poster poster, ChannelUrl url, Mentions mentions) {
        super(poster, url, mentions);
    }

    @Override
    public Optional<SendLimit> limit() {
        return Optional.of(SendLimit.of("slack " + url.withoutQuery(), MESSAGES_A_MINUTE, Duration.ofMinutes(1))
                .withGap(GAP));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        JsonObject message = JsonObject.of("text", text(alerts).render(alerts, listLink), "unfurl_links", false);
        return poster.post(
                url,
                Map.of(),
                message.encode(),
                reply -> reply.strip().equals("ok")
                        ? Outcome.SENT
                        : Outcome.unknown("the reply is not `ok`, so it is not Slack's"));
    }

    @Override
    ChatText text(List<Alert> alerts) {
        return new ChatText(
                Markup.SLACK,
                mentions.all(alerts).stream().map(id -> "<@" + id + ">").collect(joining(" ")));
    }
}
