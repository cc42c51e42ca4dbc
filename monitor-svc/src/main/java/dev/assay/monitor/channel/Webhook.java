package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.monitor.message.Alert;
import dev.assay.monitor.message.Wording;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A program's endpoint. Alerts are never merged, so that a repeat has the same key and the same meaning. */
final class Webhook implements Notifier {
    private static final String ALGORITHM = "HmacSHA256";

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
    public Uni<Outcome> send(List<Alert> alerts) {
        Alert alert = alerts.get(0);
        JsonObject event = new JsonObject()
                .put("event", alert.isRecovery() ? "recovery" : "failure")
                .put("text", Wording.verdict(alert) + ": " + Wording.summary(alert))
                .put("url", alert.link())
                .put("result_id", Long.toString(alert.resultId()))
                .put("incident_id", Objects.toString(alert.incidentId(), null))
                .put("dataset_name", alert.datasetName())
                .put("check_name", alert.checkName())
                .put("segment", alert.segment())
                .put("execution_date", alert.executionDate().toInstant().toString())
                .put("time_zone", alert.executionDate().getZone().getId())
                .put("state", alert.state().name().toLowerCase(Locale.ROOT))
                .put("result_value", alert.value())
                .put("unit", unit(alert))
                .put("check_attribute", alert.threshold())
                .put("reason", alert.reason())
                .put("owner", alert.owner());
        return post(event, alert.idempotencyKey());
    }

    @Override
    public Uni<Outcome> sendTest(String idempotencyKey) {
        return post(JsonObject.of("event", "test", "text", Wording.TEST_TITLE), idempotencyKey);
    }

    private Uni<Outcome> post(JsonObject event, String idempotencyKey) {
        String body = event.put("idempotency_key", idempotencyKey).encode();
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        Map<String, String> headers = new HashMap<>();
        headers.put("Idempotency-Key", idempotencyKey);
        headers.put("X-Assay-Timestamp", timestamp);
        if (!secret.isEmpty()) {
            headers.put("X-Assay-Signature", "sha256=" + sign(timestamp + "." + body));
        }
        return poster.post(url, headers, body, reply -> Outcome.SENT);
    }

    private String sign(String text) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(ALGORITHM + " is not available", e);
        }
    }

    private static String unit(Alert alert) {
        return switch (alert.unit()) {
            case UNIT_PERCENT -> "percent";
            case UNIT_MILLISECONDS -> "milliseconds";
            case UNIT_UNSPECIFIED, UNRECOGNIZED -> "";
        };
    }
}
