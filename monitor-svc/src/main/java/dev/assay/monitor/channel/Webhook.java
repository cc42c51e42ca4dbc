package dev.assay.monitor.channel;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Subject;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Dependent;
import dev.assay.v1.NoticeContent;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import java.time.Clock;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A program's endpoint. Alerts are never merged, so that a repeat has the same key and the same meaning. */
final class Webhook implements Notifier {
    private final Poster poster;
    private final ChannelUrl url;
    private final String secret;
    private final Clock clock;

    /** With an empty secret, requests are not signed. */
    Webhook(Poster poster, ChannelUrl url, String secret, Clock clock) {
        this.poster = poster;
        this.url = url;
        this.secret = secret;
        this.clock = clock;
    }

    @Override
    public int capacity() {
        return 1;
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        String idempotencyKey = alerts.get(0).delivery().idempotencyKey;
        String body =
                event(alerts.get(0)).put("idempotency_key", idempotencyKey).encode();
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        Map<String, String> headers = new HashMap<>();
        headers.put("Idempotency-Key", idempotencyKey);
        headers.put("X-Assay-Timestamp", timestamp);
        if (!secret.isEmpty()) {
            headers.put(
                    "X-Assay-Signature",
                    "sha256=" + HexFormat.of().formatHex(Hmac.sign(secret, timestamp + "." + body)));
        }
        return poster.post(url, headers, body, reply -> Outcome.SENT);
    }

    private static JsonObject event(Alert alert) {
        DeliveryRow delivery = alert.delivery();
        if (delivery.kind == DeliveryRow.Kind.TEST) {
            return JsonObject.of("event", "test", "text", alert.title());
        }
        NoticeContent content = delivery.readContent();
        JsonObject event = new JsonObject()
                .put(
                        "event",
                        delivery.kind == DeliveryRow.Kind.NOTICE
                                ? content.getEvent()
                                : delivery.kind.name().toLowerCase(Locale.ROOT))
                .put("text", alert.line())
                .put("url", alert.link())
                .put("result_id", Objects.toString(delivery.resultId, null))
                .put("incident_id", Objects.toString(delivery.incidentId, null))
                .put("dataset_name", content.getDatasetName())
                .put("owner", alert.owner());
        Subject subject = alert.subject();
        if (subject != null) {
            event.mergeIn(result(subject));
            if (subject.downstream().getTotalSize() > 0) {
                event.put(
                        "downstream",
                        subject.downstream().getDependentsList().stream()
                                .map(Dependent::getName)
                                .toList());
            }
        }
        return content.getDataJson().isEmpty() ? event : event.mergeIn(new JsonObject(content.getDataJson()));
    }

    private static JsonObject result(Subject subject) {
        ResultRow result = subject.result();
        return new JsonObject()
                .put("dataset_name", subject.datasetName())
                .put("check_name", subject.checkName())
                .put("segment", result.segment)
                .put("execution_date", result.executionDate.toString())
                .put("time_zone", subject.zone().getId())
                .put("state", result.state.name().toLowerCase(Locale.ROOT))
                .put("result_value", result.resultValue)
                .put("unit", unit(result))
                .put("check_attribute", result.checkAttribute)
                .put("expected_lower", result.expectedLower)
                .put("expected_upper", result.expectedUpper)
                .put(
                        "compared_value",
                        subject.detail().hasComparedValue() ? subject.detail().getComparedValue() : null)
                .put("reason", result.reason);
    }

    private static String unit(ResultRow result) {
        return switch (result.unit) {
            case UNIT_PERCENT -> "percent";
            case UNIT_MILLISECONDS -> "milliseconds";
            case UNIT_UNSPECIFIED, UNRECOGNIZED -> "";
        };
    }
}
