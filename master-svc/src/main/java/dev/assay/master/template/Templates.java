package dev.assay.master.template;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.template.TemplateRow;
import dev.assay.metadata.template.TemplateStore;
import dev.assay.v1.Change;
import dev.assay.v1.Template;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** Saves templates by name, in the open transaction. */
@ApplicationScoped
public class Templates {
    private final TemplateStore store;
    private final AuditLog audit;

    Templates(TemplateStore store, AuditLog audit) {
        this.store = store;
        this.audit = audit;
    }

    /** The fields that a user sets. */
    public static Template settings(TemplateRow row) {
        return Template.newBuilder()
                .setName(row.name)
                .setDescription(row.description)
                .setCheckYml(row.checkYml)
                .addAllParameters(row.parameters)
                .build();
    }

    /** Creates or updates a template. On bad input it adds to {@code problems}, and writes nothing. */
    public Uni<Change> apply(Template given, Caller caller, Problems problems) {
        String name = given.getName().strip();
        Template wanted =
                given.toBuilder().setName(name).clearId().clearAuthor().build();
        return store.list("name", name).chain(stored -> {
            TemplateRow row = stored.isEmpty() ? new TemplateRow() : stored.get(0);
            Change change = Changes.of("template", name, stored.isEmpty(), Masks.changedFields(settings(row), wanted));
            if (change.getAction() == Change.Action.UNCHANGED || !isValid(wanted, problems)) {
                return Uni.createFrom().item(change);
            }
            row.name = name;
            row.description = wanted.getDescription();
            row.checkYml = wanted.getCheckYml();
            row.parameters = wanted.getParametersList();
            row.author = caller.name();
            return store.persist(row).chain(() -> audit.record(caller, change)).replaceWith(change);
        });
    }

    private static boolean isValid(Template template, Problems problems) {
        try {
            TemplateForm.check(template);
            return true;
        } catch (Refusal refusal) {
            refusal.problems()
                    .forEach(problem -> problems.add(problem.toBuilder()
                            .setField(problem.getField().replaceFirst("^template\\.", ""))
                            .build()));
            return false;
        }
    }
}
