package dev.assay.master.history;

import dev.assay.master.partition.Calendars;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.PartitionReader;
import dev.assay.metadata.history.PartitionReader.NameKey;
import dev.assay.v1.GetPartitionCalendarRequest;
import dev.assay.v1.GetSweepRequest;
import dev.assay.v1.ListPartitionsRequest;
import dev.assay.v1.ListPartitionsResponse;
import dev.assay.v1.PartitionCalendar;
import dev.assay.v1.PartitionService;
import dev.assay.v1.Sweep;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

/** The RPCs that read partitions and sweeps. */
@GrpcService
public class PartitionApi implements PartitionService {
    private final PartitionReader partitions;
    private final Listings listings;
    private final Calendars calendars;
    private final Transactions transactions;

    PartitionApi(PartitionReader partitions, Listings listings, Calendars calendars, Transactions transactions) {
        this.calendars = calendars;
        this.transactions = transactions;
        this.partitions = partitions;
        this.listings = listings;
    }

    @Override
    public Uni<ListPartitionsResponse> listPartitions(ListPartitionsRequest request) {
        int size = Page.of(request.getPageSize(), "").size();
        Optional<NameKey> before = KeyToken.read(request.getPageToken(), NameKey::new);
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId ->
                                partitions.page(datasetId, Listings.states(request.getStatesList()), before, size + 1))
                .map(found -> Slice.of(
                        size,
                        found,
                        each -> Calendars.message(each.partition(), each.datasetName()),
                        last -> KeyToken.write(last.partition().partitionName, last.partition().id)))
                .map(slice -> ListPartitionsResponse.newBuilder()
                        .addAllPartitions(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<PartitionCalendar> getPartitionCalendar(GetPartitionCalendarRequest request) {
        return transactions.run(() -> calendars.calendar(request));
    }

    @Override
    public Uni<Sweep> getSweep(GetSweepRequest request) {
        return transactions.run(() -> calendars.sweep(request.getId()));
    }
}
