package dev.assay.master.dispatch;

import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.v1.CheckJob;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A check's own query can return columns of other tables, whose masks must hold in its samples too. */
@ApplicationScoped
class QueriedMasks {
    private final DatasetStore datasets;

    QueriedMasks(DatasetStore datasets) {
        this.datasets = datasets;
    }

    /** Goes by whether a table's name occurs in a check with a query, which errs on the side of masking. */
    Uni<CheckJob> addTo(CheckJob job, long sourceId) {
        return addTo(job, sourceId, new HashMap<>());
    }

    /** The same, for one of many jobs. {@code known} keeps each source's datasets with masks, once they are read. */
    Uni<CheckJob> addTo(CheckJob job, long sourceId, Map<Long, List<DatasetRow>> known) {
        String queries = job.getTasksList().stream()
                .map(task -> task.getCheckYml().toLowerCase(Locale.ROOT))
                .filter(text -> text.contains("query"))
                .collect(Collectors.joining("\n"));
        if (queries.isEmpty()) {
            return Uni.createFrom().item(job);
        }
        List<DatasetRow> read = known.get(sourceId);
        return (read == null
                        ? datasets.withMaskedColumns(sourceId)
                        : Uni.createFrom().item(read))
                .invoke(masking -> known.put(sourceId, masking))
                .map(masking -> job.toBuilder()
                        .setDataset(job.getDataset().toBuilder()
                                .addAllMaskedColumns(masking.stream()
                                        .filter(other ->
                                                other.id != job.getDataset().getId())
                                        .filter(other -> queries.contains(other.tableName.toLowerCase(Locale.ROOT)))
                                        .flatMap(other -> other.maskedColumns.stream())
                                        .toList()))
                        .build());
    }
}
