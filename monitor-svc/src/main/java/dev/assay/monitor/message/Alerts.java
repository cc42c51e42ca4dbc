package dev.assay.monitor.message;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore.Subject;
import dev.assay.metadata.result.ResultRow;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Makes alerts of stored deliveries, with links into the web app. */
@Startup
@Singleton
public class Alerts {
    // Nothing in it can end a link in Markdown or HTML, and it leaves room for the rest of a chat message.
    private static final Pattern PUBLIC_URL =
            Pattern.compile("(?i)https?://[\\w.:\\[\\]-]{1,150}(?:/[\\w.~%/-]{0,100})?");

    private final String publicUrl;

    Alerts(@ConfigProperty(name = "assay.public-url") String publicUrl) {
        if (!PUBLIC_URL.matcher(publicUrl.strip()).matches()) {
            throw new IllegalArgumentException(
                    "ASSAY_PUBLIC_URL must be the web app's address, such as https://assay.example.com");
        }
        this.publicUrl = publicUrl.strip().replaceFirst("/+$", "");
    }

    public Alert of(DeliveryRow delivery, Subject subject) {
        ResultRow result = subject.result();
        ZoneId zone = ZoneId.of(subject.timeZone().isEmpty() ? "UTC" : subject.timeZone());
        return new Alert(
                delivery.idempotencyKey,
                result.id,
                delivery.incidentId,
                subject.datasetName(),
                subject.checkName(),
                result.segment,
                result.state,
                result.resultValue,
                result.unit,
                result.checkAttribute,
                result.reason,
                result.executionDate.atZone(zone),
                result.owner,
                publicUrl + "/results/" + result.id);
    }
}
