package dev.assay.monitor.incident;

import static dev.assay.metadata.delivery.LocalTexts.fact;
import static dev.assay.metadata.delivery.LocalTexts.text;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.history.Placed;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.LocalText;
import dev.assay.v1.NoticeContent;
import io.vertx.core.json.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words for what is not a result: checks that cannot run, and incidents that a person resolved. */
final class Notices {
    private Notices() {}

    /** {@code subject} is any of the checks that the incident holds up. */
    static NoticeContent began(IncidentRow incident, Subject subject) {
        String source = incident.dataSourceId == null ? "" : subject.sourceName();
        String dataset = incident.datasetId == null ? "" : subject.datasetName();
        Placed<IncidentRow> placed = new Placed<>(incident, source, dataset, "", "");
        NoticeContent.Builder notice = about(placed, "error")
                .setEvent(incident.kind.name().toLowerCase(Locale.ROOT))
                .setTone(NoticeContent.Tone.BAD)
                .setTitle(trouble(placed))
                .setOwner(subject.owner());
        if (!incident.reason.isEmpty()) {
            notice.addFacts(fact(text("Reason", "原因"), incident.reason));
        }
        return notice.build();
    }

    static NoticeContent ended(Placed<IncidentRow> placed) {
        IncidentRow incident = placed.row();
        boolean isRecovery = incident.resolvedBy.isEmpty();
        NoticeContent.Builder notice = about(placed, isRecovery ? "pass" : null).setTone(NoticeContent.Tone.GOOD);
        if (isRecovery) {
            return notice.setEvent("recovery").setTitle(recovery(placed)).build();
        }
        return notice.setEvent("resolved")
                .setTitle(trouble(placed))
                .addFacts(fact(text("Resolved by", "处理人"), incident.resolvedBy))
                .build();
    }

    private static LocalText trouble(Placed<IncidentRow> placed) {
        String source = placed.sourceName();
        String dataset = placed.datasetName();
        return switch (placed.row().kind) {
            case SOURCE_UNREACHABLE -> text("Source " + source + " is unreachable", "数据源 " + source + " 无法连接");
            case RUN_OVERDUE -> text("A run of " + dataset + " is overdue", dataset + " 的运行已逾期");
            case NO_WORKER -> text("Runs are waiting, and there is no worker", "有运行在排队，但没有可用的 worker");
            case CHECK, PARTITION, KIND_UNSPECIFIED, UNRECOGNIZED ->
                text(placed.checkName() + " on " + dataset, dataset + " 的 " + placed.checkName());
        };
    }

    private static LocalText recovery(Placed<IncidentRow> placed) {
        String source = placed.sourceName();
        String dataset = placed.datasetName();
        return switch (placed.row().kind) {
            case SOURCE_UNREACHABLE -> text("source " + source + " is reachable again", "数据源 " + source + " 可以连接");
            case RUN_OVERDUE -> text("no run of " + dataset + " is overdue", dataset + " 已没有逾期的运行");
            case NO_WORKER -> text("no run is waiting for a worker", "已没有运行在等待 worker");
            case CHECK, PARTITION, KIND_UNSPECIFIED, UNRECOGNIZED -> trouble(placed);
        };
    }

    // A receiver reads the state of every recovery alike. Resolving by hand says nothing of it.
    private static NoticeContent.Builder about(Placed<IncidentRow> placed, @Nullable String state) {
        IncidentRow incident = placed.row();
        return NoticeContent.newBuilder()
                .setLinkPath("/incidents/" + incident.id)
                .setDatasetName(placed.datasetName())
                .setDataJson(new JsonObject()
                        .put("incident_kind", incident.kind.name().toLowerCase(Locale.ROOT))
                        .put("data_source_name", placed.sourceName())
                        .put("check_name", placed.checkName())
                        .put("state", state)
                        .put("reason", incident.reason)
                        .encode());
    }
}
