package dev.assay.metadata.history;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;
import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;

/** Finds the id by which history refers to a dataset. */
@ApplicationScoped
public class DatasetIds {
    public Uni<Optional<Long>> find(String datasetName) {
        return Sql.select(Long.class, "select id from DatasetRow where datasetName = ?1", datasetName)
                .map(ids -> ids.stream().findFirst());
    }
}
