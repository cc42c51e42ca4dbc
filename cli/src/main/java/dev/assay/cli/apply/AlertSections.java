package dev.assay.cli.apply;

import dev.assay.v1.AlertMatch;
import dev.assay.v1.AlertRule;
import dev.assay.v1.DailySummary;
import dev.assay.v1.Dimension;
import dev.assay.v1.Escalation;
import dev.assay.v1.QuietHours;
import dev.assay.v1.Result;

/** Reads the alert rules and the daily summary of an {@code assay.yml}. */
final class AlertSections {
    private static final Result.State[] FAILING = {Result.State.WARN, Result.State.FAIL, Result.State.ERROR};

    private AlertSections() {}

    static AlertRule rule(Section section) {
        AlertRule.Builder rule = AlertRule.newBuilder();
        section.text("name").map(section::label).ifPresent(rule::setName);
        section.section("match").map(AlertSections::match).ifPresent(rule::setMatch);
        rule.addAllAlertList(section.oneOrMore("alert_list"));
        section.integer("after_failures", 1, 1000).ifPresent(rule::setAfterFailures);
        rule.addAllGroupBy(section.choices("group_by", AlertRule.GroupBy.values()));
        section.duration("group_wait").ifPresent(rule::setGroupWait);
        section.duration("repeat_interval").ifPresent(rule::setRepeatInterval);
        section.section("quiet_hours").map(AlertSections::quietHours).ifPresent(rule::setQuietHours);
        section.section("escalation").map(AlertSections::escalation).ifPresent(rule::setEscalation);
        // Filling it from the environment could put a secret into every alert.
        section.literal("template").ifPresent(rule::setTemplate);
        section.refuseOthers();
        section.require("name");
        return rule.build();
    }

    static DailySummary summary(Section section) {
        DailySummary.Builder summary = DailySummary.newBuilder().addAllAlertList(section.oneOrMore("alert_list"));
        section.text("time").ifPresent(summary::setTime);
        section.text("time_zone").ifPresent(summary::setTimeZone);
        section.refuseOthers();
        section.require("alert_list");
        return summary.build();
    }

    private static AlertMatch match(Section section) {
        AlertMatch.Builder match = AlertMatch.newBuilder()
                .addAllSources(section.oneOrMore("sources"))
                .addAllDatasets(section.oneOrMore("datasets"))
                .addAllOwners(
                        section.oneOrMore("owners").stream().map(section::label).toList())
                .addAllDimensions(section.choices("dimensions", Dimension.values()))
                .addAllStates(section.choices("states", FAILING));
        section.integer("min_weight", 1, 100).ifPresent(match::setMinWeight);
        section.integer("max_weight", 1, 100).ifPresent(match::setMaxWeight);
        section.refuseOthers();
        return match.build();
    }

    private static QuietHours quietHours(Section section) {
        QuietHours.Builder hours = QuietHours.newBuilder();
        section.text("start").ifPresent(hours::setStart);
        section.text("end").ifPresent(hours::setEnd);
        section.text("time_zone").ifPresent(hours::setTimeZone);
        section.refuseOthers();
        section.require("start", "end", "time_zone");
        return hours.build();
    }

    private static Escalation escalation(Section section) {
        Escalation.Builder escalation = Escalation.newBuilder().addAllAlertList(section.oneOrMore("alert_list"));
        section.duration("after").ifPresent(escalation::setAfter);
        section.refuseOthers();
        section.require("after", "alert_list");
        return escalation.build();
    }
}
