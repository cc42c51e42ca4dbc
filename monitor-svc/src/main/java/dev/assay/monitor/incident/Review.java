package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.metadata.alerting.SilenceRow;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.incident.HeldAlerts.Topic;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.ListenerRow;
import dev.assay.monitor.match.Route;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One look at an unresolved incident: who must be told now, and when to look again. It depends only on what is stored,
 * so looking twice tells nobody twice.
 */
final class Review {
    // A silence can be ended at the very moment that a monitor opens an incident under it.
    private static final Duration SILENCE_RECHECK = Duration.ofMinutes(5);
    // More than monitors' clocks differ by.
    private static final Duration LEAST_GAIN = Duration.ofSeconds(10);

    private record Target(Route route, Affected check) {}

    private final Round round;
    private final IncidentRow incident;
    private final Map<String, ListenerRow> listeners;
    private final Map<String, Cause> told = new LinkedHashMap<>();

    private Review(Round round, IncidentRow incident) {
        this.round = round;
        this.incident = incident;
        this.listeners = round.listeners(incident.id);
    }

    /** {@code checks} are all that the incident is about. */
    static void whole(Round round, IncidentRow incident, List<Affected> checks) {
        new Review(round, incident).run(checks, true);
    }

    /** {@code checks} are some of many, so that their silences say nothing of the rest. */
    static void part(Round round, IncidentRow incident, List<Affected> checks) {
        Review review = new Review(round, incident);
        review.run(checks, review.listeners.isEmpty());
    }

    private void run(List<Affected> checks, boolean isWhole) {
        boolean wasSilenced = incident.silencedUntil != null;
        List<Affected> audible = silence(checks, isWhole);
        List<Target> targets = match(audible);
        targets.forEach(target -> tellIfDue(target, wasSilenced));
        if (incident.state == Incident.State.OPEN) {
            targets.forEach(this::repeatIfDue);
            targets.forEach(this::escalateIfDue);
        }
        told.keySet().stream()
                .collect(groupingBy(entry -> requireNonNull(told.get(entry)).event, TreeMap::new, joining(", ")))
                .forEach((event, destinations) -> round.record(incident, event, destinations));
        checks.forEach(this::tag);
    }

    private List<Affected> silence(List<Affected> checks, boolean isWhole) {
        List<Affected> audible = new ArrayList<>();
        List<SilenceRow> inForce = new ArrayList<>();
        checks.forEach(check ->
                round.silences.covering(check.subject()).ifPresentOrElse(inForce::add, () -> audible.add(check)));
        inForce.stream().min(Comparator.comparing(silence -> silence.endsAt)).ifPresent(first -> {
            lookAgainAt(first.endsAt);
            lookAgainAt(round.now.plus(SILENCE_RECHECK));
            if (audible.isEmpty() && isWhole && !first.endsAt.equals(incident.silencedUntil)) {
                incident.silencedUntil = first.endsAt;
                round.record(incident, IncidentEvent.Kind.SILENCED, first.reason);
            }
        });
        if (!audible.isEmpty()) {
            incident.silencedUntil = null;
        }
        return audible;
    }

    /** Of two routes to one destination the first tells, so those in quiet hours come last. */
    private List<Target> match(List<Affected> checks) {
        Map<String, Target> distinct = new LinkedHashMap<>();
        for (Affected check : checks) {
            for (Route route : routes(check)) {
                if (incident.checkId == null
                        || incident.failureCount >= route.rule().getAfterFailures()) {
                    distinct.putIfAbsent(route.rule().getId() + " " + route.destination(), new Target(route, check));
                }
            }
        }
        return distinct.values().stream()
                .sorted(Comparator.comparing(target -> target.route().opensAt(round.now)))
                .toList();
    }

    private List<Route> routes(Affected check) {
        Result.State withoutResult = incident.kind == Incident.Kind.SOURCE_UNREACHABLE ? Result.State.ERROR : null;
        return round.rules.routes(
                check.subject(), check.lead().map(result -> result.state).orElse(withoutResult));
    }

    private void tellIfDue(Target target, boolean wasSilenced) {
        ListenerRow listener = listeners.get(target.route().destination());
        if (listener == null) {
            tell(target, Cause.FIRST);
        } else if (listener.worsenings < incident.worsenings) {
            tell(target, Cause.WORSE);
        } else if (wasSilenced && incident.state == Incident.State.OPEN && listener.lastToldAt.isBefore(round.now)) {
            tell(target, Cause.OUTLASTED_SILENCE);
        } else {
            releaseIfSooner(target.route(), listener);
        }
    }

    /** An alert that waits out one rule's quiet hours goes as soon as another rule would tell it. */
    private void releaseIfSooner(Route route, ListenerRow listener) {
        Instant earliest = route.opensAt(round.now);
        if (earliest.plus(LEAST_GAIN).isBefore(listener.lastToldAt)) {
            round.releases.put(Topic.of(route.destination(), incident.checkId, incident.id), earliest);
            noteTold(listener, route, earliest);
        }
    }

    private static void noteTold(ListenerRow listener, Route route, Instant time) {
        listener.ruleId = route.rule().getId();
        listener.firstToldAt = Collections.min(List.of(listener.firstToldAt, time));
        listener.lastToldAt = time;
    }

    private void repeatIfDue(Target target) {
        ListenerRow listener = requireNonNull(listeners.get(target.route().destination()));
        target.route().repeatInterval().ifPresent(interval -> {
            if (hasCome(listener.lastToldAt.plus(interval), target.route())) {
                tell(target, Cause.REPEAT);
                lookAgainAt(round.now.plus(interval));
            }
        });
    }

    private void escalateIfDue(Target target) {
        Instant firstTold = requireNonNull(listeners.get(target.route().destination())).firstToldAt;
        for (Route route : target.route().escalations()) {
            ListenerRow listener = listeners.get(route.destination());
            if ((listener == null || !listener.isEscalated)
                    && hasCome(firstTold.plus(route.escalationDelay()), route)) {
                tell(new Target(route, target.check()), Cause.ESCALATION);
            }
        }
    }

    // A reminder is not queued ahead of quiet hours' end, since someone may acknowledge before then.
    private boolean hasCome(Instant time, Route route) {
        Instant due = route.opensAt(Collections.max(List.of(time, round.now)));
        if (due.isAfter(round.now)) {
            lookAgainAt(due);
        }
        return !due.isAfter(round.now);
    }

    private void tell(Target target, Cause cause) {
        Route route = target.route();
        Instant earliest = route.opensAt(round.now);
        Outgoing delivery = delivery(route.destination(), target.check());
        round.send(
                Notes.why(cause, incident, route).map(delivery::withNote).orElse(delivery),
                route,
                incident.checkId == null ? null : target.check().subject(),
                earliest);
        ListenerRow listener =
                listeners.computeIfAbsent(route.destination(), destination -> newListener(destination, earliest));
        noteTold(listener, route, earliest);
        listener.worsenings = incident.worsenings;
        listener.isEscalated |= cause == Cause.ESCALATION;
        target.check().lead().ifPresent(result -> listener.resultId = result.id);
        told.put(route.destination(), cause);
    }

    private Outgoing delivery(String destination, Affected check) {
        if (incident.checkId != null) {
            return check.alert(destination, incident.id);
        }
        Outgoing notice = Outgoing.notice(destination, Notices.began(incident, check.subject()))
                .withIncident(incident.id);
        return check.lead().map(result -> notice.about(result, incident.id)).orElse(notice);
    }

    private ListenerRow newListener(String destination, Instant toldAt) {
        ListenerRow listener = new ListenerRow();
        listener.incidentId = incident.id;
        listener.destination = destination;
        listener.firstToldAt = toldAt;
        listener.lastToldAt = toldAt;
        round.newListeners.add(listener);
        return listener;
    }

    private void tag(Affected check) {
        List<Route> routes = check.failures().isEmpty() ? List.of() : routes(check);
        if (routes.isEmpty()) {
            return;
        }
        boolean isAudible = round.silences.covering(check.subject()).isEmpty();
        routes.stream()
                .filter(route -> isAudible && (check.isNewcomer() || told.containsKey(route.destination())))
                .flatMap(route -> Stream.ofNullable(listeners.get(route.destination())))
                .filter(listener -> listener.resultId != 0)
                .findFirst()
                .ifPresentOrElse(
                        listener -> round.follow(check.failures(), listener.resultId),
                        () -> round.suppress(check.failures()));
    }

    private void lookAgainAt(Instant time) {
        if (incident.reviewAt == null || time.isBefore(incident.reviewAt)) {
            incident.reviewAt = time;
        }
    }
}
