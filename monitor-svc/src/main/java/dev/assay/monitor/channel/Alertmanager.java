package dev.assay.monitor.channel;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.message.Alert;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;

/** A Prometheus Alertmanager. A delivery posts its incident's present state, and a loop keeps posting it. */
final class Alertmanager implements Notifier {
    private static final String PATH = "/api/v2/alerts";

    private final Poster poster;
    private final ChannelUrl url;
    private final FiringAlerts firingAlerts;

    /** The url is the server's, with or without the API's path. */
    Alertmanager(Poster poster, ChannelUrl url, FiringAlerts firingAlerts) {
        this.poster = poster;
        this.url = url.withTarget(url.target().replaceFirst("/*(?:" + PATH + "/*)?(?=\\?|$)", PATH));
        this.firingAlerts = firingAlerts;
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        return firingAlerts.of(alerts).chain(body -> poster.post(url, Map.of(), body.encode(), reply -> Outcome.SENT));
    }
}
