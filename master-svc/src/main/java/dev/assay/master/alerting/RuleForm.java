package dev.assay.master.alerting;

import com.google.protobuf.Duration;
import dev.assay.master.check.AlertLists;
import dev.assay.master.rpc.Problems;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.message.MessageTemplate;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Escalation;
import dev.assay.v1.Problem;
import dev.assay.v1.QuietHours;
import java.util.List;
import java.util.Set;

/** Checks a rule as a user gave it, and brings it into the one form in which it is stored. */
final class RuleForm {
    private static final int MAX_NAME = 128;
    private static final int MAX_AFTER_FAILURES = 1000;
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long MONTH = 30 * 24 * HOUR;

    private RuleForm() {}

    static AlertRule checked(AlertRule given, Set<String> channelNames, List<String> sourceNames, Problems problems) {
        AlertRule.Builder rule = AlertRule.newBuilder()
                .setName(given.getName().strip())
                .setMatch(MatchForm.checked(given.getMatch(), sourceNames, problems.at("match")))
                .addAllAlertList(AlertLists.checked(given.getAlertListList(), channelNames, problems))
                .setAfterFailures(Math.max(1, given.getAfterFailures()))
                .addAllGroupByValue(
                        given.getGroupByValueList().stream().distinct().sorted().toList())
                .setTemplate(given.getTemplate().isBlank() ? "" : given.getTemplate());
        problems.required("name", rule.getName(), MAX_NAME);
        problems.range("after_failures", given.getAfterFailures(), 0, MAX_AFTER_FAILURES);
        if (rule.getGroupByList().contains(AlertRule.GroupBy.GROUP_BY_UNSPECIFIED)
                || rule.getGroupByList().contains(AlertRule.GroupBy.UNRECOGNIZED)) {
            problems.add("group_by", Problem.Reason.INVALID, "may hold source, dataset, owner, dimension and check");
        }
        if (isSet(given.getGroupWait())) {
            rule.setGroupWait(within("group_wait", given.getGroupWait(), 1, HOUR, "1s to 1h", problems));
        }
        if (isSet(given.getRepeatInterval())) {
            rule.setRepeatInterval(delay("repeat_interval", given.getRepeatInterval(), problems));
        }
        if (!given.getQuietHours().equals(QuietHours.getDefaultInstance())) {
            rule.setQuietHours(quietHours(given.getQuietHours(), problems.at("quiet_hours")));
        }
        if (!given.getEscalation().equals(Escalation.getDefaultInstance())) {
            rule.setEscalation(escalation(given.getEscalation(), channelNames, problems.at("escalation")));
        }
        MessageTemplate.problem(rule.getTemplate())
                .ifPresent(problem -> problems.add("template", Problem.Reason.INVALID, problem));
        return rule.build();
    }

    private static QuietHours quietHours(QuietHours given, Problems problems) {
        if (given.getTimeZone().isBlank()) {
            problems.add("time_zone", Problem.Reason.REQUIRED, "is required, such as Asia/Shanghai or UTC");
        }
        QuietHours hours = QuietHours.newBuilder()
                .setStart(ClockTimes.checked("start", given.getStart(), problems))
                .setEnd(ClockTimes.checked("end", given.getEnd(), problems))
                .setTimeZone(Schedule.checkedZone(given.getTimeZone(), problems))
                .build();
        if (!hours.getEnd().isBlank() && hours.getEnd().equals(hours.getStart())) {
            problems.add("end", Problem.Reason.INVALID, "equals start; to hold all alerts, use a silence");
        }
        return hours;
    }

    private static Escalation escalation(Escalation given, Set<String> channelNames, Problems problems) {
        if (given.getAlertListCount() == 0) {
            problems.add("alert_list", Problem.Reason.REQUIRED, "is required");
        }
        return Escalation.newBuilder()
                .setAfter(delay("after", given.getAfter(), problems))
                .addAllAlertList(AlertLists.checked(given.getAlertListList(), channelNames, problems))
                .build();
    }

    private static boolean isSet(Duration length) {
        return !length.equals(Duration.getDefaultInstance());
    }

    private static Duration delay(String field, Duration given, Problems problems) {
        return within(field, given, MINUTE, MONTH, "1m to 30d", problems);
    }

    private static Duration within(String field, Duration given, long min, long max, String range, Problems problems) {
        if (given.getSeconds() < min || given.getSeconds() > max) {
            problems.add(
                    field, Problem.Reason.OUT_OF_RANGE, "must be from " + range, "min", min + "s", "max", max + "s");
        }
        return Duration.newBuilder().setSeconds(given.getSeconds()).build();
    }
}
