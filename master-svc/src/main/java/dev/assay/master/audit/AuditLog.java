package dev.assay.master.audit;

import dev.assay.master.access.Caller;
import dev.assay.metadata.audit.AuditEventRow;
import dev.assay.v1.Change;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;

/** Writes in the open transaction, so that a change and its record commit together. */
@ApplicationScoped
public class AuditLog {
    private final Clock clock;

    AuditLog(Clock clock) {
        this.clock = clock;
    }

    public Uni<Void> record(Caller caller, Change change) {
        String verb = change.getAction() == Change.Action.CREATED ? ".create" : ".update";
        return record(caller, change.getKind() + verb, change.getName(), String.join(", ", change.getFieldsList()));
    }

    /** {@code action} is a kind of record and a verb, such as {@code check.update}. Never pass a secret. */
    public Uni<Void> record(Caller caller, String action, String target, String detail) {
        AuditEventRow event = new AuditEventRow();
        event.actor = caller.name();
        event.action = action;
        event.target = target;
        event.detail = detail;
        event.createdAt = clock.instant();
        return Panache.getSession().chain(session -> session.persist(event));
    }
}
