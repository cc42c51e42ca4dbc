package dev.assay.monitor.match;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.alerting.TimesOfDay;
import dev.assay.v1.AlertRule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A destination, and the rule under which it is told. A check's own {@code alert_list} has the empty rule. */
public record Route(String destination, AlertRule rule) {
    private static final Duration TIME_TO_SEND = Duration.ofSeconds(30);

    /** {@code time} itself, or the end of the quiet hours that it falls in. */
    public Instant opensAt(Instant time) {
        if (!rule.hasQuietHours()) {
            return time;
        }
        LocalTime start = LocalTime.parse(rule.getQuietHours().getStart());
        LocalTime end = LocalTime.parse(rule.getQuietHours().getEnd());
        ZoneId zone = ZoneId.of(rule.getQuietHours().getTimeZone());
        LocalTime local = LocalTime.ofInstant(time, zone);
        boolean hasStarted = !local.isBefore(start);
        boolean isQuiet = start.isBefore(end) ? hasStarted && local.isBefore(end) : hasStarted || local.isBefore(end);
        if (!isQuiet) {
            return time;
        }
        // When clocks go back, the end can come a second time.
        Instant today = time.atZone(zone).with(end).toInstant();
        return today.isAfter(time) ? today : TimesOfDay.next(end, zone, time);
    }

    /** Until when an alert of this {@code time} may gather others, and still be out before the next quiet hours. */
    public Instant lastCall(Instant time) {
        if (!rule.hasQuietHours()) {
            return Instant.MAX;
        }
        LocalTime start = LocalTime.parse(rule.getQuietHours().getStart());
        return TimesOfDay.next(start, ZoneId.of(rule.getQuietHours().getTimeZone()), time)
                .minus(TIME_TO_SEND);
    }

    public Optional<Duration> repeatInterval() {
        return Optional.of(Duration.ofSeconds(rule.getRepeatInterval().getSeconds()))
                .filter(interval -> !interval.isZero());
    }

    public Duration groupWait() {
        return Duration.ofSeconds(rule.getGroupWait().getSeconds());
    }

    public Duration escalationDelay() {
        return Duration.ofSeconds(rule.getEscalation().getAfter().getSeconds());
    }

    public List<Route> escalations() {
        return rule.getEscalation().getAlertListList().stream()
                .map(entry -> new Route(entry, rule))
                .toList();
    }

    /** Equal for the alerts that may share a message. Those that wait on purpose do not hold up those that do not. */
    public String groupKey(Subject subject) {
        Stream<String> wait = groupWait().isZero() ? Stream.empty() : Stream.of("wait " + groupWait());
        return Stream.concat(wait, rule.getGroupByList().stream().map(field -> field + " " + value(field, subject)))
                .collect(joining("\n"));
    }

    private static Object value(AlertRule.GroupBy field, Subject subject) {
        return switch (field) {
            case SOURCE -> subject.sourceId();
            case DATASET -> subject.datasetId();
            case OWNER -> subject.owner();
            case DIMENSION -> subject.dimension();
            case CHECK -> subject.checkId();
            case GROUP_BY_UNSPECIFIED, UNRECOGNIZED -> "";
        };
    }
}
