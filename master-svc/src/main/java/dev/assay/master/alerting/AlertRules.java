package dev.assay.master.alerting;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.check.AlertLists;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.alerting.AlertRuleRow;
import dev.assay.metadata.alerting.AlertRuleStore;
import dev.assay.metadata.alerting.DailySummaryStore;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Change;
import dev.assay.v1.DailySummary;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Saves alert rules and the daily summary, in the caller's open transaction. On bad input nothing is written. */
@ApplicationScoped
public class AlertRules {
    public static final int MAX_RULES = 1000;

    private static final String DEFAULT_SUMMARY_TIME = "09:00";

    private final AlertRuleStore store;
    private final DailySummaryStore summaries;
    private final DatasetStore datasets;
    private final AuditLog audit;
    private final Clock clock;

    AlertRules(AlertRuleStore store, DailySummaryStore summaries, DatasetStore datasets, AuditLog audit, Clock clock) {
        this.store = store;
        this.summaries = summaries;
        this.datasets = datasets;
        this.audit = audit;
        this.clock = clock;
    }

    /** Creates or updates a rule by its name. */
    public Uni<Change> apply(AlertRule given, Caller caller, Problems problems) {
        return store.lockByName(given.getName().strip())
                .chain(stored -> save(stored.orElseGet(AlertRuleRow::new), given, caller, problems));
    }

    public Uni<Change> apply(DailySummary given, Caller caller, Problems problems) {
        int problemsBefore = problems.count();
        return store.holdChannels()
                .chain(channels -> summaries.lock().chain(row -> {
                    DailySummary summary = withDefaults(given).toBuilder()
                            .setTime(ClockTimes.checked(
                                    "time", withDefaults(given).getTime(), problems))
                            .setTimeZone(Schedule.checkedZone(given.getTimeZone(), problems))
                            .clearAlertList()
                            .addAllAlertList(AlertLists.checked(given.getAlertListList(), channels, problems))
                            .build();
                    List<String> changed = Masks.changedFields(withDefaults(row.summary()), summary);
                    Change change = Changes.of("daily_summary", "settings", false, changed);
                    if (changed.isEmpty() || problems.count() > problemsBefore) {
                        return Uni.createFrom().item(change);
                    }
                    row.settings = summary.toByteArray();
                    row.planNext(clock.instant());
                    return audit.record(caller, change).replaceWith(change);
                }));
    }

    /** Refuses to go on if a rule or the daily summary sends to this channel. */
    public Uni<Void> requireUnused(String channelName) {
        return store.all()
                .invoke(rules -> rules.stream()
                        .filter(rule -> rule.getAlertListList().contains(channelName)
                                || rule.getEscalation().getAlertListList().contains(channelName))
                        .findFirst()
                        .ifPresent(rule -> refuseAsInUse("the alert rule " + rule.getName(), rule.getName())))
                .chain(summaries::get)
                .invoke(row -> {
                    if (row.summary().getAlertListList().contains(channelName)) {
                        refuseAsInUse("the daily summary", "daily_summary");
                    }
                })
                .replaceWithVoid();
    }

    public static DailySummary withDefaults(DailySummary summary) {
        return summary.toBuilder()
                .setTime(summary.getTime().isBlank() ? DEFAULT_SUMMARY_TIME : summary.getTime())
                .setTimeZone(summary.getTimeZone().isBlank() ? Schedule.DEFAULT_ZONE : summary.getTimeZone())
                .build();
    }

    /** {@code row} is new, or locked. */
    Uni<Change> save(AlertRuleRow row, AlertRule given, Caller caller, Problems problems) {
        int problemsBefore = problems.count();
        boolean isNew = row.revision == 0;
        return store.holdChannels()
                .chain(channels ->
                        store.sourceNames().map(sources -> RuleForm.checked(given, channels, sources, problems)))
                .call(rule -> problems.count() > problemsBefore
                        ? Steps.done()
                        : requireDatasets(rule.getMatch().getDatasetsList(), problems.at("match")))
                .call(() -> isNew ? requireRoom(problems) : Steps.done())
                .chain(rule -> {
                    AlertRule before = Messages.read(AlertRule.parser(), row.settings);
                    Change change = Changes.of("alert_rule", rule.getName(), isNew, Masks.changedFields(before, rule));
                    if (rule.equals(before) || problems.count() > problemsBefore) {
                        return Uni.createFrom().item(change);
                    }
                    row.name = rule.getName();
                    row.settings = rule.toByteArray();
                    row.revision++;
                    return store.persistAndFlush(row)
                            .chain(() -> audit.record(caller, change))
                            .replaceWith(change);
                });
    }

    private Uni<Void> requireDatasets(List<String> names, Problems problems) {
        return Steps.forEachIndexed(names, (name, index) -> {
            Optional<DatasetName> exact = DatasetName.parse(name).filter(parsed -> !MatchForm.isPattern(name));
            return exact.isEmpty()
                    ? Steps.done()
                    : datasets.byName(exact.get()).invoke(found -> {
                        if (found.isEmpty()) {
                            problems.add(
                                    "datasets[" + index + "]",
                                    Problem.Reason.NOT_FOUND,
                                    "there is no dataset " + name,
                                    "name",
                                    name);
                        }
                    });
        });
    }

    private Uni<?> requireRoom(Problems problems) {
        return store.count().invoke(count -> {
            if (count >= MAX_RULES) {
                problems.add(
                        "", Problem.Reason.TOO_MANY, "there may be " + MAX_RULES + " alert rules", "max", MAX_RULES);
            }
        });
    }

    private static void refuseAsInUse(String user, String name) {
        throw Refusal.of("name", Problem.Reason.IN_USE, "is in the alert_list of " + user, "name", name);
    }
}
