package dev.assay.master.channel;

import static java.util.Objects.requireNonNullElse;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.MessageRow;
import dev.assay.metadata.message.Alerts;
import dev.assay.metadata.message.Subject;
import dev.assay.v1.AlertMessage;
import dev.assay.v1.Channel.Language;
import dev.assay.v1.Delivery;
import dev.assay.v1.LocalText;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The delivery log as callers see it. */
@ApplicationScoped
class DeliveryViews {
    private final Alerts alerts;

    DeliveryViews(Alerts alerts) {
        this.alerts = alerts;
    }

    static AlertMessage message(MessageRow row) {
        AlertMessage.Builder message = AlertMessage.newBuilder()
                .setId(row.id)
                .setDestination(row.destination)
                .setOutcome(row.outcome)
                .setError(row.error)
                .setDeliveryCount(row.deliveryCount)
                .setStartTime(Times.timestamp(row.startedAt));
        Times.setIfPresent(row.endedAt, message::setEndTime);
        return message.build();
    }

    Uni<List<Delivery>> of(List<DeliveryRow> rows) {
        return alerts.subjects(DeliveryRow.resultIds(rows), 0)
                .map(subjects -> rows.stream()
                        .map(row -> delivery(row, row.resultId == null ? null : subjects.get(row.resultId)))
                        .toList());
    }

    private Delivery delivery(DeliveryRow row, @Nullable Subject subject) {
        Delivery.Builder delivery = Delivery.newBuilder()
                .setId(row.id)
                .setDestination(row.destination)
                .setKind(Delivery.Kind.valueOf(row.kind.name()))
                .setState(Delivery.State.valueOf(row.state.name()))
                .setTitle(LocalText.newBuilder()
                        .setEnglish(alerts.wording(Language.EN).of(row, subject).title())
                        .setChinese(alerts.wording(Language.ZH).of(row, subject).title()))
                .setDatasetName(row.readContent().getDatasetName())
                .setIncidentId(requireNonNullElse(row.incidentId, 0L))
                .setAttemptCount(row.attempts)
                .setLastError(row.lastError)
                .setIdempotencyKey(row.idempotencyKey)
                .setCreateTime(Times.timestamp(row.createdAt));
        if (subject != null) {
            delivery.setDatasetName(subject.datasetName())
                    .setCheckName(subject.checkName())
                    .setSegment(subject.result().segment)
                    .setResultId(subject.result().id)
                    .setResultState(subject.result().state);
        }
        Times.setIfPresent(row.notBefore, delivery::setNotBeforeTime);
        Times.setIfPresent(row.finishedAt, delivery::setFinishTime);
        return delivery.build();
    }
}
