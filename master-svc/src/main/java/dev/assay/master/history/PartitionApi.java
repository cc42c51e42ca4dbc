package dev.assay.master.history;

import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.metadata.history.PartitionReader;
import dev.assay.metadata.history.PartitionReader.NameKey;
import dev.assay.v1.ListPartitionsRequest;
import dev.assay.v1.ListPartitionsResponse;
import dev.assay.v1.Partition;
import dev.assay.v1.PartitionService;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

/** The RPC that reads partitions. */
@GrpcService
public class PartitionApi implements PartitionService {
    private final PartitionReader partitions;
    private final Listings listings;

    PartitionApi(PartitionReader partitions, Listings listings) {
        this.partitions = partitions;
        this.listings = listings;
    }

    @Override
    public Uni<ListPartitionsResponse> listPartitions(ListPartitionsRequest request) {
        int size = Page.of(request.getPageSize(), "").size();
        Optional<NameKey> before = KeyToken.read(request.getPageToken(), NameKey::new);
        return listings.ofDataset(request.getDatasetName(), datasetId -> partitions.page(datasetId, before, size + 1))
                .map(found -> Slice.of(
                        size,
                        found,
                        PartitionApi::message,
                        last -> KeyToken.write(last.partition().partitionName, last.partition().id)))
                .map(slice -> ListPartitionsResponse.newBuilder()
                        .addAllPartitions(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    private static Partition message(PartitionReader.Owned found) {
        PartitionRow row = found.partition();
        Partition.Builder partition = Partition.newBuilder()
                .setDatasetName(found.datasetName())
                .setPartition(row.partitionName)
                .setRowCount(row.rowCount)
                .setIsProcessed(row.isProcessed)
                .setState(row.state);
        Times.setIfPresent(row.processedAt, partition::setProcessedAt);
        Times.setIfPresent(row.lastUpdatedAt, partition::setLastUpdatedAt);
        return partition.build();
    }
}
