package dev.assay.master.dispatch;

import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.v1.CheckJob;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Locale;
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
        String queries = job.getTasksList().stream()
                .map(task -> task.getCheckYml().toLowerCase(Locale.ROOT))
                .filter(text -> text.contains("query"))
                .collect(Collectors.joining("\n"));
        if (queries.isEmpty()) {
            return Uni.createFrom().item(job);
        }
        return datasets.withMaskedColumns(sourceId)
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
