package dev.assay.monitor.send;

import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.IncidentSpans;
import dev.assay.metadata.delivery.SendWindowStore;
import dev.assay.metadata.message.Alerts;
import dev.assay.monitor.channel.Notifiers;
import dev.assay.monitor.channel.Outcome;
import dev.assay.v1.Channel;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Re-sends incidents to each Alertmanager that was told of them, since it forgets an alert that is not repeated. */
@ApplicationScoped
public class Refresher {
    private static final Duration INTERVAL = Duration.ofSeconds(30);
    private static final Duration AFTER_RESOLVING = Duration.ofMinutes(5);

    private final Transactions transactions;
    private final ChannelStore channels;
    private final SendWindowStore windows;
    private final IncidentSpans spans;
    private final Notifiers notifiers;
    private final Alerts alerts;
    private final Clock clock;

    Refresher(
            Transactions transactions,
            ChannelStore channels,
            SendWindowStore windows,
            IncidentSpans spans,
            Notifiers notifiers,
            Alerts alerts,
            Clock clock) {
        this.transactions = transactions;
        this.channels = channels;
        this.windows = windows;
        this.spans = spans;
        this.notifiers = notifiers;
        this.alerts = alerts;
        this.clock = clock;
    }

    /** Serves, side by side, the channels that no monitor has served within the interval. */
    public Uni<Void> runOnce() {
        return transactions
                .run(() -> channels.namesOf(Channel.Type.ALERTMANAGER))
                .onItem()
                .transformToMulti(Multi.createFrom()::iterable)
                .onItem()
                .transformToUniAndMerge(this::refresh)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> refresh(String channel) {
        return transactions
                .run(() -> takeTurn(channel, clock.instant()))
                .onItem()
                .transformToMulti(Multi.createFrom()::iterable)
                .group()
                .intoLists()
                .of(Alerts.MAX_LISTED)
                .onItem()
                .transformToUniAndConcatenate(deliveryIds -> post(channel, deliveryIds))
                .call(outcome -> transactions.run(() -> record(channel, outcome)))
                .select()
                .first(outcome -> outcome.status() == Outcome.Status.SENT)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<List<Long>> takeTurn(String channel, Instant now) {
        String key = Digests.key("refresh " + channel);
        return windows.lock(key)
                .chain(turns -> !turns.isEmpty()
                                && Duration.between(turns.get(0), now).abs().compareTo(INTERVAL) < 0
                        ? Uni.createFrom().item(List.<Long>of())
                        : windows.save(key, List.of(now))
                                .chain(() -> spans.latestTold(channel, now.minus(AFTER_RESOLVING))));
    }

    private Uni<Outcome> post(String channel, List<Long> deliveryIds) {
        return transactions
                .run(() -> notifiers
                        .find(channel)
                        .chain(target -> DeliveryStore.load(deliveryIds)
                                .chain(deliveries -> alerts.of(deliveries, target.language()))
                                .map(told -> new Parcel(target, told, false))))
                .chain(parcel -> parcel.target().notifier().send(parcel.alerts(), ""));
    }

    private Uni<Void> record(String channel, Outcome outcome) {
        return outcome.status() == Outcome.Status.SENT
                ? channels.recordSent(channel, clock.instant(), "")
                : channels.recordError(channel, clock.instant(), outcome.problem());
    }
}
