package dev.assay.monitor.incident;

import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.alerting.AlertRuleStore;
import dev.assay.metadata.alerting.SilenceStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.DeliveryQueue;
import dev.assay.metadata.delivery.OutboxStore;
import dev.assay.metadata.incident.Followers;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.ListenerStore;
import dev.assay.metadata.incident.Timelines;
import dev.assay.monitor.group.Grouper;
import dev.assay.monitor.group.Sequencer;
import dev.assay.monitor.match.Rules;
import dev.assay.monitor.silence.Silences;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what a {@link Round} needs, and hands what it decided over to the delivery queue. */
@ApplicationScoped
class Rounds {
    private final AlertRuleStore rules;
    private final SilenceStore silences;
    private final ListenerStore listeners;
    private final Timelines timelines;
    private final Grouper grouper;
    private final Sequencer sequencer;
    private final DeliveryQueue deliveries;
    private final OutboxStore outbox;

    Rounds(
            AlertRuleStore rules,
            SilenceStore silences,
            ListenerStore listeners,
            Timelines timelines,
            Grouper grouper,
            Sequencer sequencer,
            DeliveryQueue deliveries,
            OutboxStore outbox) {
        this.rules = rules;
        this.silences = silences;
        this.listeners = listeners;
        this.timelines = timelines;
        this.grouper = grouper;
        this.sequencer = sequencer;
        this.deliveries = deliveries;
        this.outbox = outbox;
    }

    /** Runs {@code decide} on stored incidents that the caller has locked, and on any that it opens. */
    Uni<Void> play(List<IncidentRow> incidents, Instant now, Function<Round, Uni<?>> decide) {
        return rules.all()
                .chain(all -> silences.unended(now)
                        .chain(unended -> listeners
                                .of(incidents.stream()
                                        .map(incident -> incident.id)
                                        .toList())
                                .map(told -> new Round(now, new Rules(all), new Silences(unended, now), told))))
                .call(decide)
                .chain(this::write);
    }

    private Uni<Void> write(Round round) {
        // Each statement checks every entity that the session holds, and a batch holds a thousand.
        return Sql.flushAndForget()
                .chain(() -> listeners.insert(round.newListeners))
                .chain(() -> timelines.add(round.events, round.now))
                .chain(() -> round.drafts.isEmpty() && round.releases.isEmpty() ? Steps.done() : queue(round))
                .chain(() -> tag(round));
    }

    private Uni<Void> queue(Round round) {
        return grouper.time(round.drafts, round.now)
                .chain(timed -> sequencer.order(round.drafts, timed, round.releases, round.now))
                .chain(ordered -> deliveries.add(ordered, round.now));
    }

    private Uni<Void> tag(Round round) {
        Set<Long> leads = round.drafts.stream()
                .flatMap(draft -> Stream.ofNullable(draft.delivery().result()))
                .map(result -> result.id)
                .collect(toSet());
        Map<Long, Long> followers = new HashMap<>(round.leadByFollower);
        followers.keySet().removeAll(leads);
        return outbox.settle(List.copyOf(leads), Result.AlertTag.PENDING).chain(() -> Followers.add(followers));
    }
}
