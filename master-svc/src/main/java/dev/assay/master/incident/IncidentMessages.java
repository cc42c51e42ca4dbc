package dev.assay.master.incident;

import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.history.Placed;
import dev.assay.metadata.incident.IncidentEventRow;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.ListIncidentsResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Incidents as callers see them. */
final class IncidentMessages {
    private IncidentMessages() {}

    static Incident incident(Placed<IncidentRow> placed) {
        IncidentRow row = placed.row();
        Incident.Builder incident = Incident.newBuilder()
                .setId(row.id)
                .setKind(row.kind)
                .setDataSourceName(placed.sourceName())
                .setDatasetName(placed.datasetName())
                .setCheckName(placed.checkName())
                .setOwner(placed.owner())
                .setState(row.state)
                .setCheckId(Objects.requireNonNullElse(row.checkId, 0L))
                .setLastResultId(row.lastResultId)
                .setSeverity(row.severity)
                .setFailureCount(row.failureCount)
                .setAssignee(row.assignee)
                .setReason(row.reason)
                .setOpenTime(Times.timestamp(row.openedAt));
        Times.setIfPresent(row.resolvedAt, incident::setResolveTime);
        Times.setIfPresent(row.executionDate, incident::setExecutionDate);
        Times.setIfPresent(row.silencedUntil, incident::setSilencedUntilTime);
        return incident.build();
    }

    static Incident withTimeline(Placed<IncidentRow> placed, List<IncidentEventRow> newestFirst) {
        List<IncidentEvent> events = new ArrayList<>(
                Slice.fit(newestFirst.stream().map(IncidentMessages::event).toList(), newestFirst.size()));
        Collections.reverse(events);
        return incident(placed).toBuilder().addAllTimeline(events).build();
    }

    static ListIncidentsResponse page(Slice<Incident> slice, Map<Incident.State, Long> counts) {
        return ListIncidentsResponse.newBuilder()
                .addAllIncidents(slice.records())
                .setNextPageToken(slice.nextPageToken())
                .setOpenCount(counts.getOrDefault(Incident.State.OPEN, 0L).intValue())
                .setAcknowledgedCount(
                        counts.getOrDefault(Incident.State.ACKNOWLEDGED, 0L).intValue())
                .build();
    }

    private static IncidentEvent event(IncidentEventRow row) {
        return IncidentEvent.newBuilder()
                .setKind(row.kind)
                .setCreateTime(Times.timestamp(row.createdAt))
                .setActor(row.actor)
                .setText(row.text)
                .setResultId(row.resultId)
                .build();
    }
}
