package dev.assay.monitor.channel;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import java.util.List;

/** A chat service, whose messages hold as many alerts as their text has room for. */
abstract class ChatNotifier implements Notifier {
    final Poster poster;
    final ChannelUrl url;
    final Mentions mentions;

    ChatNotifier(Poster poster, ChannelUrl url, Mentions mentions) {
        this.poster = poster;
        this.url = url;
        this.mentions = mentions;
    }

    /** The service's markup, with the line that calls these alerts' owners. */
    abstract ChatText text(List<Alert> alerts);

    @Override
    public final int fit(List<Alert> alerts) {
        return text(alerts).fit(alerts);
    }
}
