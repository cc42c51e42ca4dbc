package dev.assay.master.incident;

import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.dbt.Lineages;
import dev.assay.metadata.history.Placed;
import dev.assay.metadata.incident.IncidentEventRow;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.Lineage;
import dev.assay.v1.ListIncidentsResponse;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Incidents as callers see them. */
final class IncidentMessages {
    private IncidentMessages() {}

    /** Reads what is downstream of them, in the open transaction. */
    static Uni<List<Incident>> incidents(List<Placed<IncidentRow>> found) {
        return Lineages.of(found.stream()
                        .flatMap(placed -> Stream.ofNullable(placed.row().datasetId))
                        .toList())
                .map(lineages ->
                        found.stream().map(placed -> incident(placed, lineages)).toList());
    }

    private static Incident incident(Placed<IncidentRow> placed, Map<Long, Lineage> lineages) {
        IncidentRow row = placed.row();
        Lineage lineage =
                lineages.getOrDefault(Objects.requireNonNullElse(row.datasetId, 0L), Lineage.getDefaultInstance());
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
                .addAllDownstream(lineage.getDependentsList())
                .setDownstreamTotal(lineage.getTotalSize())
                .setOpenTime(Times.timestamp(row.openedAt));
        Times.setIfPresent(row.resolvedAt, incident::setResolveTime);
        Times.setIfPresent(row.executionDate, incident::setExecutionDate);
        Times.setIfPresent(row.silencedUntil, incident::setSilencedUntilTime);
        return incident.build();
    }

    static Incident withTimeline(Incident incident, List<IncidentEventRow> newestFirst) {
        List<IncidentEvent> events = new ArrayList<>(
                Slice.fit(newestFirst.stream().map(IncidentMessages::event).toList(), newestFirst.size()));
        Collections.reverse(events);
        return incident.toBuilder().addAllTimeline(events).build();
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
