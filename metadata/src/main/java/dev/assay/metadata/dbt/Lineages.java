package dev.assay.metadata.dbt;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Change;
import dev.assay.v1.Dependent;
import dev.assay.v1.Lineage;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Statements on what is built from each dataset. */
public final class Lineages {
    /** A dataset's list has no more. */
    public static final int MAX_LISTED = 100;

    private static final int ROWS_PER_WRITE = 100;

    private Lineages() {}

    /** By dataset, over all projects. A dataset from which nothing is built has no entry. */
    public static Uni<Map<Long, Lineage>> of(Collection<Long> datasetIds) {
        return Bulk.select(
                        "SELECT dataset_id, downstream FROM lineage WHERE dataset_id IN :ids ORDER BY dataset_id, project",
                        datasetIds,
                        row -> Map.entry(row.nextLong(), Messages.read(Lineage.parser(), row.nextBytes())))
                .map(rows -> rows.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Lineages::union)));
    }

    /** Makes {@code byDataset} all that a project has in these sources. */
    public static Uni<Change.Action> replace(String project, Collection<Long> sourceIds, Map<Long, Lineage> byDataset) {
        String ofProject = "project = " + Values.once(project);
        return Bulk.select(
                        "SELECT l.dataset_id, l.digest FROM lineage l JOIN dataset d ON d.id = l.dataset_id WHERE "
                                + ofProject + " AND d.data_source_id IN " + Bulk.list(sourceIds),
                        row -> Map.entry(row.nextLong(), row.nextText()))
                .map(rows -> rows.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)))
                .chain(digests -> {
                    List<Long> gone = digests.keySet().stream()
                            .filter(id -> !byDataset.containsKey(id))
                            .toList();
                    List<Map.Entry<Long, Lineage>> changed = byDataset.entrySet().stream()
                            .filter(row -> !Digests.sha256(row.getValue().toByteArray())
                                    .equals(digests.get(row.getKey())))
                            .toList();
                    Change.Action written = digests.isEmpty() ? Change.Action.CREATED : Change.Action.UPDATED;
                    return Bulk.execute("DELETE FROM lineage WHERE " + ofProject + " AND dataset_id IN", gone)
                            .chain(() -> write(project, changed))
                            .replaceWith(gone.isEmpty() && changed.isEmpty() ? Change.Action.UNCHANGED : written);
                });
    }

    // In parts, since the lists share their entries only until they are serialized.
    private static Uni<Void> write(String project, List<Map.Entry<Long, Lineage>> rows) {
        return Steps.forEach(
                Batches.of(rows, ROWS_PER_WRITE),
                batch -> Bulk.insert(
                        "INSERT INTO lineage (dataset_id, project, downstream, digest)",
                        batch.stream()
                                .map(row -> values(row.getKey(), project, row.getValue()))
                                .toList(),
                        "ON DUPLICATE KEY UPDATE downstream = VALUES(downstream), digest = VALUES(digest)"));
    }

    private static Values values(long datasetId, String project, Lineage lineage) {
        byte[] bytes = lineage.toByteArray();
        return Values.of(datasetId, project, bytes, Digests.sha256(bytes));
    }

    private static Lineage union(Lineage one, Lineage other) {
        List<Dependent> both = Stream.concat(one.getDependentsList().stream(), other.getDependentsList().stream())
                .limit(MAX_LISTED)
                .toList();
        return Lineage.newBuilder()
                .addAllDependents(both)
                .setTotalSize(one.getTotalSize() + other.getTotalSize())
                .build();
    }
}
