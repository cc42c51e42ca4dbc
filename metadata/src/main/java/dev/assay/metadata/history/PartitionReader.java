package dev.assay.metadata.history;

import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.v1.Partition;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** Reads partitions. */
@ApplicationScoped
public class PartitionReader {
    /** A partition and the name of its dataset. */
    public record Owned(PartitionRow partition, String datasetName) {}

    /** A place in the order of partitions' names, which is the order of their times. */
    public record NameKey(String partitionName, long id) {}

    /** Latest first. Zero means any dataset. */
    public Uni<List<Owned>> page(long datasetId, List<Partition.State> states, Optional<NameKey> before, int limit) {
        IdQuery query = new IdQuery("dataset_partition")
                .matching("dataset_id", datasetId, "dataset_id")
                .otherwiseBy("partition_name")
                .inStates(states);
        before.ifPresent(key -> query.where(
                "partition_name <= ? AND (partition_name < ? OR id < ?)",
                key.partitionName(),
                key.partitionName(),
                key.id()));
        return query.first(datasetId == 0 ? "partition_name DESC, id DESC" : "partition_name DESC", limit)
                .chain(ids -> IdQuery.load(ids, """
                        select p, d.datasetName from PartitionRow p join DatasetRow d on d.id = p.datasetId
                        where p.id in ?1 order by p.partitionName desc, p.id desc""", row -> new Owned((PartitionRow) row[0], (String) row[1])));
    }
}
