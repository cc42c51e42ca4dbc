package dev.assay.metadata.account;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;

/** Finds the sources that records belong to. */
@ApplicationScoped
public class OwnerReader {
    private static final String DATASET = " JOIN dataset d ON d.id = r.dataset_id";

    /** A kind of record, with the way from it to its source's id. */
    public enum Kind {
        CHECK("d.data_source_id FROM dataset_check r" + DATASET + " WHERE r.id"),
        RUN("d.data_source_id FROM run r" + DATASET + " WHERE r.id"),
        BACKFILL("d.data_source_id FROM run r" + DATASET + " WHERE r.backfill_id"),
        RESULT("d.data_source_id FROM result r" + DATASET + " WHERE r.id"),
        INCIDENT("COALESCE(d.data_source_id, r.data_source_id) FROM incident r LEFT" + DATASET + " WHERE r.id"),
        SILENCE("data_source_id FROM silence WHERE id"),
        DELIVERY(
                "d.data_source_id FROM delivery v JOIN dataset_check r ON r.id = v.check_id" + DATASET + " WHERE v.id");

        private final String query;

        Kind(String query) {
            this.query = query;
        }
    }

    /** A record that does not exist, or that belongs to no one source, adds none. */
    public Uni<List<String>> sourceNames(Kind kind, Collection<Long> ids) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Sql.selectNative(
                        String.class,
                        "SELECT name FROM data_source WHERE id IN (SELECT " + kind.query + " IN (?1))",
                        ids);
    }
}
