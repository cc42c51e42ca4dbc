package dev.assay.master.apply;

import dev.assay.master.alerting.AlertRules;
import dev.assay.master.catalog.SourceScans;
import dev.assay.master.catalog.Sources;
import dev.assay.master.channel.Channels;
import dev.assay.master.schedule.ScanScheduler;
import dev.assay.master.template.Templates;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.AlertRule;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Channel;
import dev.assay.v1.DataSource;
import dev.assay.v1.Table;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Makes an apply's changes in the open transaction. It goes on after a problem, so that the refusal names them all. */
@ApplicationScoped
class Applier {
    private final Sources sources;
    private final DataSourceStore sourceStore;
    private final SourceScans scans;
    private final Channels channels;
    private final DatasetApplier datasets;
    private final AlertRules rules;
    private final Templates templates;
    private final Clock clock;

    Applier(
            Sources sources,
            DataSourceStore sourceStore,
            SourceScans scans,
            Channels channels,
            DatasetApplier datasets,
            AlertRules rules,
            Templates templates,
            Clock clock) {
        this.sources = sources;
        this.sourceStore = sourceStore;
        this.scans = scans;
        this.channels = channels;
        this.datasets = datasets;
        this.rules = rules;
        this.templates = templates;
        this.clock = clock;
    }

    Uni<Void> apply(ApplyRequest request, Map<String, List<Table>> found, Work work) {
        return Steps.forEachIndexed(
                        request.getDataSourcesList(),
                        (source, index) -> applySource(source, work.at("data_sources", index)))
                .call(() -> Steps.forEach(found.entrySet(), scan -> storeScan(scan.getKey(), scan.getValue())))
                .call(() -> Steps.forEachIndexed(
                        request.getChannelsList(),
                        (channel, index) -> applyChannel(channel, work.at("channels", index))))
                // A channel that was refused would be reported again by every check that names it.
                .invoke(work.problems()::throwIfAny)
                .call(() -> Steps.forEachIndexed(
                        request.getDatasetsList(),
                        (dataset, index) -> datasets.apply(dataset, work.at("datasets", index))))
                .call(() -> applyAlerting(request, work))
                .call(() -> Steps.forEachIndexed(
                        request.getTemplatesList(),
                        (template, index) -> templates
                                .apply(
                                        template,
                                        work.caller(),
                                        work.at("templates", index).problems())
                                .invoke(work.response()::addChanges)
                                .call(Sql::flushAndForget)))
                .invoke(work.problems()::throwIfAny);
    }

    private Uni<?> applyChannel(Channel channel, Work work) {
        return work.before().isAsStored(channel)
                ? work.skip("channel", channel.getName())
                : channels.apply(channel, work.caller(), work.problems()).invoke(work.response()::addChanges);
    }

    private Uni<?> applyRule(AlertRule rule, Work work) {
        if (work.before().isAsStored(rule)) {
            return work.skip("alert_rule", rule.getName());
        }
        return rules.apply(rule, work.caller(), work.problems())
                .invoke(work.response()::addChanges)
                .call(Sql::flushAndForget);
    }

    private Uni<?> applyAlerting(ApplyRequest request, Work work) {
        return Steps.forEachIndexed(
                        request.getAlertRulesList(), (rule, index) -> applyRule(rule, work.at("alert_rules", index)))
                .call(() -> request.hasDailySummary()
                        ? rules.apply(
                                        request.getDailySummary(),
                                        work.caller(),
                                        work.problems().at("daily_summary"))
                                .invoke(work.response()::addChanges)
                        : Steps.done());
    }

    private Uni<?> applySource(DataSource given, Work work) {
        if (work.before().isAsStored(given)) {
            return work.skip("data_source", given.getName());
        }
        return sourceStore.lockByName(given.getName().strip()).call(stored -> {
            Sources.Draft draft = sources.draft(given, stored, work.problems());
            work.problems().throwIfAny();
            work.response().addChanges(draft.change());
            return sources.save(draft, work.caller());
        });
    }

    private Uni<?> storeScan(String sourceName, List<Table> tables) {
        return sources.lock("", sourceName)
                .invoke(source -> ScanScheduler.planNextScan(source, clock.instant()))
                .call(source -> scans.store(source, tables));
    }
}
