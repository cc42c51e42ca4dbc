package dev.assay.metadata.result;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Steps;
import io.smallrye.mutiny.Uni;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The statements that tell how far results can be read in the order of their ids without missing one. */
public final class ResultFeed {
    private ResultFeed() {}

    /**
     * Where the feed stands.
     *
     * @param feedId differs between installations
     * @param settledId no result with this id or a lower one is still to be committed
     * @param removedId the highest id that retention has deleted
     * @param newestId the highest id that is committed
     */
    public record Marks(long feedId, long settledId, long removedId, long newestId) {}

    public static Uni<Marks> marks() {
        return Bulk.select(
                        "SELECT id, settled_id, removed_id, (SELECT COALESCE(MAX(r.id), 0) FROM result r) FROM result_feed",
                        row -> new Marks(row.nextLong(), row.nextLong(), row.nextLong(), row.nextLong()))
                .map(rows -> rows.get(0));
    }

    public static Uni<Void> settle(long id) {
        return Bulk.execute("UPDATE result_feed SET settled_id = GREATEST(settled_id, " + id + ")");
    }

    /** Belongs in the transaction that deletes them. */
    public static Uni<Void> noteRemoved(List<Long> resultIds) {
        return resultIds.isEmpty()
                ? Steps.done()
                : Bulk.execute(
                        "UPDATE result_feed SET removed_id = GREATEST(removed_id, " + Collections.max(resultIds) + ")");
    }

    public static Uni<List<Long>> idsAfter(long id, int limit) {
        return Bulk.select(
                "SELECT id FROM result FORCE INDEX (PRIMARY) WHERE id > " + id + " ORDER BY id LIMIT " + limit,
                Columns::nextLong);
    }

    public static Uni<List<Long>> datasetIds() {
        return Bulk.select("SELECT id FROM dataset", Columns::nextLong);
    }

    /** Those of the datasets that another transaction holds. It locks the others, so commit at once. */
    public static Uni<List<Long>> heldAmong(List<Long> datasetIds) {
        String query = "SELECT id FROM dataset FORCE INDEX (PRIMARY) WHERE id IN :ids";
        return Bulk.select(query + " FOR UPDATE SKIP LOCKED", datasetIds, Columns::nextLong)
                .map(Set::copyOf)
                .chain(free -> Bulk.select(
                        query,
                        datasetIds.stream().filter(id -> !free.contains(id)).toList(),
                        Columns::nextLong));
    }
}
