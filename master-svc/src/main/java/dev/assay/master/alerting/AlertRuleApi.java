package dev.assay.master.alerting;

import com.google.protobuf.Empty;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.alerting.AlertRuleRow;
import dev.assay.metadata.alerting.AlertRuleStore;
import dev.assay.metadata.alerting.DailySummaryStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.AlertRule;
import dev.assay.v1.AlertRuleService;
import dev.assay.v1.CreateAlertRuleRequest;
import dev.assay.v1.DailySummary;
import dev.assay.v1.DeleteAlertRuleRequest;
import dev.assay.v1.GetAlertRuleRequest;
import dev.assay.v1.GetDailySummaryRequest;
import dev.assay.v1.ListAlertRulesRequest;
import dev.assay.v1.ListAlertRulesResponse;
import dev.assay.v1.UpdateAlertRuleRequest;
import dev.assay.v1.UpdateDailySummaryRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.function.Supplier;

/** The RPCs of {@code AlertRuleService}. */
@GrpcService
public class AlertRuleApi implements AlertRuleService {
    private final Transactions transactions;
    private final AlertRuleStore store;
    private final DailySummaryStore summaries;
    private final AlertRules rules;
    private final AuditLog audit;

    AlertRuleApi(
            Transactions transactions,
            AlertRuleStore store,
            DailySummaryStore summaries,
            AlertRules rules,
            AuditLog audit) {
        this.transactions = transactions;
        this.store = store;
        this.summaries = summaries;
        this.rules = rules;
        this.audit = audit;
    }

    @Override
    public Uni<AlertRule> createAlertRule(CreateAlertRuleRequest request) {
        Caller caller = Caller.current();
        return underFreeName(request.getAlertRule(), () -> save(new AlertRuleRow(), request.getAlertRule(), caller));
    }

    @Override
    public Uni<AlertRule> getAlertRule(GetAlertRuleRequest request) {
        return transactions.run(() -> store.findById(request.getId())
                .map(row -> require(Optional.ofNullable(row), request.getId()).rule()));
    }

    @Override
    public Uni<ListAlertRulesResponse> listAlertRules(ListAlertRulesRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken(), request.getSkip());
        return transactions.run(store::all).map(all -> {
            Slice<AlertRule> slice = Slice.byOffset(page, all.subList(Math.min(page.offset(), all.size()), all.size()));
            return ListAlertRulesResponse.newBuilder()
                    .addAllAlertRules(slice.records())
                    .setNextPageToken(slice.nextPageToken())
                    .setTotalSize(all.size())
                    .build();
        });
    }

    @Override
    public Uni<AlertRule> updateAlertRule(UpdateAlertRuleRequest request) {
        Caller caller = Caller.current();
        AlertRule update = request.getAlertRule();
        return underFreeName(
                update,
                () -> store.lock(request.getId()).chain(stored -> {
                    AlertRuleRow row = require(stored, request.getId());
                    Refusal.requireEtag("alert_rule.etag", update.getEtag(), row.revision);
                    return save(row, Masks.merge(row.rule(), update, request.getUpdateMask()), caller);
                }));
    }

    @Override
    public Uni<Empty> deleteAlertRule(DeleteAlertRuleRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> store.lock(request.getId())
                .map(stored -> require(stored, request.getId()))
                .call(row -> store.delete(row))
                .chain(row -> audit.record(caller, "alert_rule.delete", row.name, ""))
                .replaceWith(Empty.getDefaultInstance()));
    }

    @Override
    public Uni<DailySummary> getDailySummary(GetDailySummaryRequest request) {
        return transactions.run(this::summary);
    }

    @Override
    public Uni<DailySummary> updateDailySummary(UpdateDailySummaryRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> {
            Problems problems = new Problems();
            return rules.apply(request.getDailySummary(), caller, problems.at("daily_summary"))
                    .invoke(problems::throwIfAny)
                    .chain(this::summary);
        });
    }

    private Uni<DailySummary> summary() {
        return summaries.get().map(row -> AlertRules.withDefaults(row.summary()));
    }

    private Uni<AlertRule> save(AlertRuleRow row, AlertRule rule, Caller caller) {
        Problems problems = new Problems();
        return rules.save(row, rule, caller, problems.at("alert_rule"))
                .invoke(problems::throwIfAny)
                .map(change -> row.rule());
    }

    private Uni<AlertRule> underFreeName(AlertRule rule, Supplier<Uni<AlertRule>> work) {
        return transactions
                .run(work)
                .onFailure(Transactions::isDuplicateKey)
                .transform(taken -> Refusal.alreadyExists(
                        "alert_rule.name", "rule", rule.getName().strip()));
    }

    private static AlertRuleRow require(Optional<AlertRuleRow> stored, long id) {
        return stored.orElseThrow(() -> Refusal.notFound("id", "alert rule with the id", id));
    }
}
