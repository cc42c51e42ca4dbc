package dev.assay.metadata.template;

import dev.assay.metadata.database.Filter;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** Statements on templates. */
@ApplicationScoped
public class TemplateStore implements PanacheRepository<TemplateRow> {
    public Uni<List<TemplateRow>> page(int offset, int limit) {
        return new Filter().page(TemplateRow.class, "from TemplateRow", "name", offset, limit);
    }
}
