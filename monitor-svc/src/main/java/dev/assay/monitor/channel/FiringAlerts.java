package dev.assay.monitor.channel;

import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.IncidentSpans;
import dev.assay.metadata.delivery.IncidentSpans.Span;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Links;
import dev.assay.metadata.message.Subject;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Alerts as Alertmanager takes them. Labels are an alert's identity there, so all that changes is an annotation. */
@ApplicationScoped
class FiringAlerts {
    // Alertmanager resolves an alert by itself after this, which is several times the interval of the re-sends.
    private static final Duration LIFE = Duration.ofMinutes(5);

    private final Transactions transactions;
    private final IncidentSpans spans;
    private final Clock clock;

    FiringAlerts(Transactions transactions, IncidentSpans spans, Clock clock) {
        this.transactions = transactions;
        this.spans = spans;
        this.clock = clock;
    }

    Uni<JsonArray> of(List<Alert> alerts) {
        List<Long> incidentIds = alerts.stream()
                .map(alert -> alert.delivery().incidentId)
                .filter(Objects::nonNull)
                .toList();
        return transactions
                .run(() -> spans.find(incidentIds))
                .map(found -> new JsonArray(alerts.stream()
                        .map(alert -> {
                            Long id = alert.delivery().incidentId;
                            return describe(alert, id == null ? null : found.get(id), clock.instant());
                        })
                        .toList()));
    }

    private static JsonObject describe(Alert alert, @Nullable Span span, Instant now) {
        Instant start = span == null ? alert.delivery().createdAt : span.incident().openedAt;
        Instant resolved = span == null ? null : span.incident().resolvedAt;
        Instant end = resolved == null ? now.plus(LIFE) : resolved;
        return JsonObject.of(
                "labels", span == null ? loneLabels(alert) : labels(span),
                "annotations", annotations(alert),
                "startsAt", (start.isAfter(end) ? end : start).toString(),
                "endsAt", end.toString(),
                "generatorURL", alert.link());
    }

    private static JsonObject labels(Span span) {
        IncidentRow incident = span.incident();
        return withoutEmpty(JsonObject.of(
                "alertname", span.checkName().isEmpty() ? "AssaySystem" : "AssayCheck",
                "incident_id", Long.toString(incident.id),
                "dataset_name", span.datasetName(),
                "check_name", span.checkName(),
                "owner", span.owner()));
    }

    // What belongs to no incident is posted once, and expires.
    private static JsonObject loneLabels(Alert alert) {
        Subject subject = alert.subject();
        return withoutEmpty(JsonObject.of(
                "alertname", subject == null ? "AssayNotice" : "AssayCheck",
                "delivery_id", Long.toString(alert.delivery().id),
                "dataset_name",
                        subject == null ? alert.delivery().readContent().getDatasetName() : subject.datasetName(),
                "check_name", subject == null ? "" : subject.checkName(),
                "owner", alert.owner()));
    }

    private static JsonObject annotations(Alert alert) {
        JsonObject annotations =
                JsonObject.of("summary", Links.defang(alert.title()), "description", alert.plainText());
        Subject subject = alert.subject();
        if (subject != null) {
            annotations
                    .put("state", subject.result().state.name().toLowerCase(Locale.ROOT))
                    .put("result_value", Objects.toString(subject.result().resultValue, ""))
                    .put("execution_date", subject.result().executionDate.toString());
        }
        return withoutEmpty(annotations);
    }

    private static JsonObject withoutEmpty(JsonObject texts) {
        texts.getMap().values().removeIf(""::equals);
        return texts;
    }
}
