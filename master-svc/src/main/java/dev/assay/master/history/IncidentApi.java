package dev.assay.master.history;

import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.history.IncidentReader;
import dev.assay.metadata.history.Named;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.v1.Incident;
import dev.assay.v1.ListIncidentsRequest;
import dev.assay.v1.ListIncidentsResponse;
import dev.assay.v1.MutinyIncidentServiceGrpc;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** The RPC that reads incidents. */
@GrpcService
public class IncidentApi extends MutinyIncidentServiceGrpc.IncidentServiceImplBase {
    private final IncidentReader incidents;
    private final Listings listings;

    IncidentApi(IncidentReader incidents, Listings listings) {
        this.incidents = incidents;
        this.listings = listings;
    }

    @Override
    public Uni<ListIncidentsResponse> listIncidents(ListIncidentsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        List<Incident.State> states = Listings.states(request.getStatesList());
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId -> incidents.page(datasetId, states, page.beforeId(), page.size() + 1))
                .map(found -> Slice.byId(
                        page, found.stream().map(IncidentApi::message).toList(), Incident::getId))
                .map(slice -> ListIncidentsResponse.newBuilder()
                        .addAllIncidents(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    private static Incident message(Named<IncidentRow> named) {
        IncidentRow row = named.row();
        Incident.Builder incident = Incident.newBuilder()
                .setId(row.id)
                .setDatasetName(named.datasetName())
                .setCheckName(named.checkName())
                .setState(row.state)
                .setCheckId(row.checkId)
                .setLastResultId(row.lastResultId)
                .setOpenTime(Times.timestamp(row.openedAt));
        Times.setIfPresent(row.resolvedAt, incident::setResolveTime);
        return incident.build();
    }
}
