package dev.assay.monitor.incident;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.history.Placed;
import dev.assay.metadata.incident.HeldAlerts.Topic;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.ListenerRow;
import dev.assay.metadata.incident.Timelines;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.group.Grouper;
import dev.assay.monitor.match.Route;
import dev.assay.monitor.match.Rules;
import dev.assay.monitor.silence.Silences;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.NoticeContent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One transaction's view of the rules, the silences and who has been told, and all that it decides to write. */
final class Round {
    // Word that checks cannot run must not be buried in a digest of their failures.
    private static final String SYSTEM_GROUP = "system";
    private static final Pattern SAYS_STATE = Pattern.compile("\\{\\{\\s*+(?:verdict|state)\\s*+}}");

    final Instant now;
    final Rules rules;
    final Silences silences;

    final List<Grouper.Draft> drafts = new ArrayList<>();
    final Map<Topic, Instant> releases = new HashMap<>();
    final List<Timelines.Entry> events = new ArrayList<>();
    final List<ListenerRow> newListeners = new ArrayList<>();
    final Set<Long> suppressedResults = new HashSet<>();
    final Map<Long, Long> leadByFollower = new HashMap<>();

    private final Map<Long, Map<String, ListenerRow>> listenersByIncident = new HashMap<>();

    Round(Instant now, Rules rules, Silences silences, List<ListenerRow> listeners) {
        this.now = now;
        this.rules = rules;
        this.silences = silences;
        listeners.forEach(listener -> listeners(listener.incidentId).put(listener.destination, listener));
    }

    /** By destination. */
    Map<String, ListenerRow> listeners(long incidentId) {
        return listenersByIncident.computeIfAbsent(incidentId, id -> new LinkedHashMap<>());
    }

    void record(IncidentRow incident, IncidentEvent.Kind kind, String text) {
        events.add(new Timelines.Entry(incident.id, kind, "", text, incident.lastResultId));
    }

    /** {@code subject} is null for an incident of many checks. */
    void send(Outgoing delivery, Route route, @Nullable Subject subject, Instant earliest) {
        String template = route.rule().getTemplate();
        // A template that never says how the check stands would make a recovery read like a failure.
        boolean suits = delivery.kind() == DeliveryRow.Kind.FAILURE
                || SAYS_STATE.matcher(template).find();
        Outgoing grouped = delivery.withTemplate(suits ? template : "")
                .withGroup(subject == null ? SYSTEM_GROUP : route.groupKey(subject));
        drafts.add(new Grouper.Draft(
                earliest.isAfter(now) ? grouped.notBefore(earliest) : grouped,
                Topic.of(delivery.destination(), subject == null ? null : subject.checkId(), delivery.incidentId()),
                subject == null ? Duration.ZERO : route.groupWait(),
                route.lastCall(now)));
    }

    /** Tells the end of an incident to exactly those who were told of it, and never ahead of that. */
    void tellEnd(IncidentRow incident, @Nullable Subject subject, Function<String, Outgoing> deliveryTo) {
        for (ListenerRow listener : listeners(incident.id).values()) {
            Route route = rules.route(listener.destination, listener.ruleId);
            Instant earliest = Collections.max(List.of(route.opensAt(now), listener.lastToldAt));
            send(deliveryTo.apply(listener.destination), route, subject, earliest);
        }
    }

    void tellEnd(Placed<IncidentRow> ended, @Nullable Subject subject) {
        NoticeContent notice = Notices.ended(ended);
        tellEnd(
                ended.row(),
                subject,
                destination -> Outgoing.notice(destination, notice).withIncident(ended.row().id));
    }

    void recover(IncidentRow incident) {
        incident.state = Incident.State.RESOLVED;
        incident.resolvedAt = now;
        incident.reviewAt = null;
        incident.silencedUntil = null;
        record(incident, IncidentEvent.Kind.RECOVERED, "");
    }

    void follow(List<ResultRow> results, long leadId) {
        results.forEach(result -> leadByFollower.put(result.id, leadId));
    }

    void suppress(List<ResultRow> results) {
        results.forEach(result -> suppressedResults.add(result.id));
    }
}
