package dev.assay.monitor.summary;

import static dev.assay.metadata.delivery.LocalTexts.fact;
import static dev.assay.metadata.delivery.LocalTexts.text;

import dev.assay.metadata.alerting.DailySummaryRow;
import dev.assay.metadata.alerting.DailySummaryStore;
import dev.assay.metadata.alerting.DailySummaryStore.IncidentCounts;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryQueue;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.v1.DailySummary;
import dev.assay.v1.NoticeContent;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Queues the daily summary when its time has come. After downtime it sends one, not one for each day missed. */
@ApplicationScoped
public class Summaries {
    private static final Duration PERIOD = Duration.ofHours(24);
    private static final int NAMED_CHECKS = 3;

    private final Transactions transactions;
    private final DailySummaryStore store;
    private final DeliveryQueue deliveries;
    private final Clock clock;

    Summaries(Transactions transactions, DailySummaryStore store, DeliveryQueue deliveries, Clock clock) {
        this.transactions = transactions;
        this.store = store;
        this.deliveries = deliveries;
        this.clock = clock;
    }

    public Uni<Void> runOnce() {
        return transactions.run(() -> {
            Instant now = clock.instant();
            return store.claimIfDue(now)
                    .chain(due -> due.map(row -> send(row, now)).orElseGet(Steps::done));
        });
    }

    private Uni<Void> send(DailySummaryRow row, Instant now) {
        row.planNext(now);
        DailySummary settings = row.summary();
        LocalDate day = LocalDate.ofInstant(now, ZoneId.of(settings.getTimeZone()));
        Instant since = now.minus(PERIOD);
        return store.checksSince(since)
                .chain(checks -> store.incidentsSince(since)
                        .chain(incidents -> store.longestFailing(NAMED_CHECKS)
                                .map(longest -> notice(day, checks, incidents, longest))))
                .chain(notice -> deliveries.add(
                        settings.getAlertListList().stream()
                                .map(entry -> Outgoing.notice(entry, notice).withGroup("summary"))
                                .toList(),
                        now));
    }

    private static NoticeContent notice(
            LocalDate day, Map<Result.State, Long> checks, IncidentCounts incidents, List<String> longest) {
        long passed = checks.getOrDefault(Result.State.PASS, 0L);
        long warned = checks.getOrDefault(Result.State.WARN, 0L);
        long failed = checks.getOrDefault(Result.State.FAIL, 0L);
        long erred = checks.getOrDefault(Result.State.ERROR, 0L);
        long skipped = checks.getOrDefault(Result.State.SKIPPED, 0L);
        NoticeContent.Builder notice = NoticeContent.newBuilder()
                .setEvent("daily_summary")
                .setTitle(text("Daily summary, " + day, "每日汇总 " + day))
                .setLinkPath("/incidents?state=open,acknowledged")
                .addFacts(fact(
                        text("Checks in 24 hours", "24 小时内的检查"),
                        text(
                                passed + " pass, " + warned + " warn, " + failed + " fail, " + erred + " error, "
                                        + skipped + " skipped",
                                "通过 " + passed + "，警告 " + warned + "，失败 " + failed + "，错误 " + erred + "，跳过 "
                                        + skipped)))
                .addFacts(fact(
                        text("Incidents in 24 hours", "24 小时内的事件"),
                        text(
                                incidents.opened() + " opened, " + incidents.resolved() + " resolved",
                                "新增 " + incidents.opened() + "，解决 " + incidents.resolved())))
                .addFacts(fact(
                        text("Unresolved", "未解决"),
                        text(
                                incidents.open() + " open, " + incidents.acknowledged() + " acknowledged",
                                "待处理 " + incidents.open() + "，已确认 " + incidents.acknowledged())))
                .setDataJson(new JsonObject()
                        .put("checks_passed", passed)
                        .put("checks_warned", warned)
                        .put("checks_failed", failed)
                        .put("checks_erred", erred)
                        .put("checks_skipped", skipped)
                        .put("incidents_opened", incidents.opened())
                        .put("incidents_resolved", incidents.resolved())
                        .put("incidents_open", incidents.open())
                        .put("incidents_acknowledged", incidents.acknowledged())
                        .encode());
        if (!longest.isEmpty()) {
            String names = String.join("; ", longest);
            notice.addFacts(fact(text("Failing longest", "持续最久"), names));
        }
        return notice.build();
    }
}
