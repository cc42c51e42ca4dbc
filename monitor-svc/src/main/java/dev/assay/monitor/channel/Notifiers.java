package dev.assay.monitor.channel;

import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.channel.EmailAddresses;
import dev.assay.metadata.channel.RefusedAddressException;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.v1.Channel;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;

/** Finds how to reach a destination. It is asked at each attempt, so waiting alerts follow a repaired channel. */
@ApplicationScoped
public class Notifiers {
    /** A destination's notifier, and the settings that do not depend on its type. */
    public record Target(Notifier notifier, Channel.Language language, boolean isAtMostOnce) {}

    private final ChannelStore channels;
    private final Secrets secrets;
    private final Poster poster;
    private final MailServer mailServer;
    private final FiringAlerts firingAlerts;
    private final Clock clock;

    Notifiers(
            ChannelStore channels,
            Secrets secrets,
            Poster poster,
            MailServer mailServer,
            FiringAlerts firingAlerts,
            Clock clock) {
        this.channels = channels;
        this.secrets = secrets;
        this.poster = poster;
        this.mailServer = mailServer;
        this.firingAlerts = firingAlerts;
        this.clock = clock;
    }

    /** Reads in the open transaction. */
    public Uni<Target> find(String destination) {
        if (EmailAddresses.isValid(destination)) {
            return Uni.createFrom().item(plain(email(List.of(destination))));
        }
        return channels.find(destination)
                .map(found -> found.map(channel -> new Target(of(channel), channel.language, channel.atMostOnce))
                        .orElseGet(() -> plain(new Unusable(Outcome.refused("the channel has been deleted")))));
    }

    private static Target plain(Notifier notifier) {
        return new Target(notifier, Channel.Language.LANGUAGE_UNSPECIFIED, false);
    }

    private Notifier of(ChannelRow channel) {
        Mentions mentions = new Mentions(channel.readMentions());
        try {
            return switch (channel.type) {
                case WECOM -> new WeComRobot(poster, url(channel), mentions);
                case DINGTALK -> new DingTalkRobot(poster, url(channel), secret(channel), mentions, clock);
                case FEISHU -> new FeishuRobot(poster, url(channel), secret(channel), mentions, clock);
                case SLACK -> new SlackWebhook(poster, url(channel), mentions);
                case ALERTMANAGER -> new Alertmanager(poster, url(channel), firingAlerts);
                case WEBHOOK -> new Webhook(poster, url(channel), secret(channel), clock);
                case EMAIL -> email(channel.recipients);
                case TYPE_UNSPECIFIED, UNRECOGNIZED -> new Unusable(Outcome.refused("the channel has no type"));
            };
        } catch (WrongKeyException e) {
            return new Unusable(Outcome.retry(String.valueOf(e.getMessage())));
        } catch (RefusedAddressException e) {
            return new Unusable(Outcome.refused("the channel's url " + e.getMessage()));
        }
    }

    private Notifier email(List<String> recipients) {
        return mailServer.isConfigured()
                ? new Email(mailServer, recipients)
                : new Unusable(Outcome.retry("no mail can be sent until the monitor is given ASSAY_SMTP_HOST"));
    }

    private ChannelUrl url(ChannelRow channel) {
        return ChannelUrl.parse(secrets.open(channel.sealedUrl));
    }

    private String secret(ChannelRow channel) {
        return channel.sealedSecret == null ? "" : secrets.open(channel.sealedSecret);
    }

    /** A destination at which every attempt ends the same way, before anything is sent. */
    private record Unusable(Outcome outcome) implements Notifier {
        @Override
        public Uni<Outcome> send(List<Alert> alerts, String listLink) {
            return Uni.createFrom().item(outcome);
        }
    }
}
