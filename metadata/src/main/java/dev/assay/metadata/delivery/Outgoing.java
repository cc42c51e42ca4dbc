package dev.assay.metadata.delivery;

import dev.assay.metadata.delivery.DeliveryRow.Kind;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.LocalText;
import dev.assay.v1.NoticeContent;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that is about to be queued.
 *
 * @param destination a channel's name or an email address
 * @param content all of a notice, or the facts that are added to a result's
 * @param template empty for the default message
 * @param groupKey deliveries that are due together share a message if their keys are equal
 */
public record Outgoing(
        String destination,
        Kind kind,
        @Nullable ResultRow result,
        @Nullable Long incidentId,
        NoticeContent content,
        String template,
        String groupKey,
        @Nullable Instant heldUntil) {
    private static final NoticeContent NOTHING = NoticeContent.getDefaultInstance();

    public static Outgoing failure(String destination, ResultRow result, @Nullable Long incidentId) {
        return new Outgoing(destination, Kind.FAILURE, result, incidentId, NOTHING, "", "", null);
    }

    public static Outgoing recovery(String destination, ResultRow result, @Nullable Long incidentId) {
        return new Outgoing(destination, Kind.RECOVERY, result, incidentId, NOTHING, "", "", null);
    }

    public static Outgoing notice(String destination, NoticeContent content) {
        return new Outgoing(destination, Kind.NOTICE, null, null, content, "", "", null);
    }

    /** Makes a notice count in a result's {@code alert_tag}. */
    public Outgoing about(ResultRow subject, @Nullable Long incident) {
        return new Outgoing(destination, kind, subject, incident, content, template, groupKey, heldUntil);
    }

    public Outgoing withIncident(long incident) {
        return new Outgoing(destination, kind, result, incident, content, template, groupKey, heldUntil);
    }

    /** Adds a line to the message. */
    public Outgoing withNote(LocalText note) {
        NoticeContent noted = content.toBuilder()
                .addFacts(LocalTexts.fact(LocalTexts.text("Note", "说明"), note))
                .build();
        return new Outgoing(destination, kind, result, incidentId, noted, template, groupKey, heldUntil);
    }

    /** Words a failure or a recovery. A notice keeps its own words. */
    public Outgoing withTemplate(String text) {
        return new Outgoing(destination, kind, result, incidentId, content, text, groupKey, heldUntil);
    }

    public Outgoing withGroup(String key) {
        return new Outgoing(destination, kind, result, incidentId, content, template, key, heldUntil);
    }

    public Outgoing notBefore(Instant time) {
        return new Outgoing(destination, kind, result, incidentId, content, template, groupKey, time);
    }
}
