package dev.assay.master.apply;

import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.run.RunQueue;
import dev.assay.metadata.alerting.AlertRuleStore;
import dev.assay.metadata.catalog.ConfiguredDatasets;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.check.CheckRemoval;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.template.TemplateStore;
import dev.assay.v1.ApplyRequest;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Removes what a request does not name, in the transaction that applied it. */
@ApplicationScoped
class Pruner {
    private static final String BY_PRUNING = "pruned";

    private final StoredSettings stored;
    private final ConfiguredDatasets configured;
    private final DataSourceStore sources;
    private final Datasets datasets;
    private final CheckStore checks;
    private final ChannelStore channels;
    private final AlertRuleStore rules;
    private final TemplateStore templates;
    private final RunQueue runs;
    private final AuditLog audit;

    Pruner(
            StoredSettings stored,
            ConfiguredDatasets configured,
            DataSourceStore sources,
            Datasets datasets,
            CheckStore checks,
            ChannelStore channels,
            AlertRuleStore rules,
            TemplateStore templates,
            RunQueue runs,
            AuditLog audit) {
        this.stored = stored;
        this.configured = configured;
        this.sources = sources;
        this.datasets = datasets;
        this.checks = checks;
        this.channels = channels;
        this.rules = rules;
        this.templates = templates;
        this.runs = runs;
        this.audit = audit;
    }

    static boolean namesNothing(ApplyRequest request) {
        return request.getDataSourcesList().isEmpty()
                && request.getChannelsList().isEmpty()
                && request.getDatasetsList().isEmpty()
                && request.getAlertRulesList().isEmpty()
                && request.getTemplatesList().isEmpty();
    }

    Uni<?> prune(ApplyRequest request, Work work) {
        return stored.head(List.of())
                .chain(head -> configured
                        .checksOfDbt()
                        .map(ofDbt -> new PrunePlan(request, head.getConfiguration(), ofDbt, work)))
                .call(this::visitDatasets)
                .call(plan -> {
                    if (!request.getPrune().getForce()) {
                        plan.doubts().forEach(request.getValidateOnly() ? work::warn : work.problems()::add);
                    }
                    work.problems().throwIfAny();
                    // Deleting history only to roll it back would hold up the runs for nothing.
                    return request.getValidateOnly() ? Steps.done() : remove(plan, work);
                });
    }

    private Uni<Void> visitDatasets(PrunePlan plan) {
        AtomicReference<String> last = new AtomicReference<>("");
        return Steps.whileFull(
                1,
                () -> configured.after(String.valueOf(last.get()), List.of()).map(page -> {
                    page.forEach(plan::visit);
                    page.forEach(dataset -> last.set(dataset.row().datasetName));
                    return page.isEmpty() ? 0 : 1;
                }));
    }

    private Uni<?> remove(PrunePlan plan, Work work) {
        return each("alert_rule", plan.rules, name -> rules.delete("name", name), work)
                .call(() -> each("template", plan.templates, name -> templates.delete("name", name), work))
                .call(() -> Steps.forEach(plan.trims, trim -> trim(trim, work)))
                .call(() -> each("data_source", plan.sources, this::deleteSource, work))
                .call(() -> each("channel", plan.channels, this::deleteChannel, work));
    }

    private Uni<?> trim(PrunePlan.Trim trim, Work work) {
        return datasets.lock(trim.datasetId())
                .call(dataset -> trim.resets() ? reset(dataset, work) : Steps.done())
                .call(() -> CheckRemoval.beforeChecks(trim.checks().keySet()))
                .call(() -> checks.delete("id in ?1", trim.checks().keySet()))
                .call(() -> Steps.forEach(
                        trim.checks().values(), name -> audit.record(work.caller(), "check.delete", name, BY_PRUNING)))
                .call(Sql::flushAndForget);
    }

    private Uni<?> reset(DatasetRow dataset, Work work) {
        return runs.cancelAllOfDataset(dataset.id, "the dataset was pruned")
                .call(() -> datasets.lock(dataset.id)
                        .call(row -> datasets.configure(row, PrunePlan.reset(row), work.caller(), work.problems())));
    }

    private Uni<?> deleteSource(String name) {
        return sources.lockByName(name)
                .call(found -> found.isEmpty()
                        ? Steps.done()
                        : runs.cancelAllOfSource(found.get().id, "the data source was deleted")
                                .call(() -> sources.delete(found.get())));
    }

    private Uni<?> deleteChannel(String name) {
        return channels.lock(name).call(found -> found.map(channels::delete).orElseGet(Steps::done));
    }

    private Uni<Void> each(String kind, Collection<String> names, Function<String, Uni<?>> delete, Work work) {
        return Steps.forEach(
                names,
                name -> delete.apply(name)
                        .call(() -> audit.record(work.caller(), kind + ".delete", name, BY_PRUNING))
                        .call(Sql::flushAndForget));
    }
}
