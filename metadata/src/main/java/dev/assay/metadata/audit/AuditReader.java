package dev.assay.metadata.audit;

import dev.assay.metadata.database.Filter;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** Reads the audit log. */
@ApplicationScoped
public class AuditReader {
    /** Newest first. An empty actor means everyone. */
    public Uni<List<AuditEventRow>> page(String actor, long beforeId, int limit) {
        return new Filter()
                .when(!actor.isEmpty(), "actor = ?", actor)
                .when(true, "id < ?", beforeId)
                .page(AuditEventRow.class, "from AuditEventRow", "id desc", 0, limit);
    }
}
