package dev.assay.master.audit;

import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.audit.AuditEventRow;
import dev.assay.metadata.audit.AuditReader;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.AuditEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** Lists what {@link AuditLog} wrote. */
@ApplicationScoped
public class AuditTrail {
    private final AuditReader events;
    private final Transactions transactions;

    AuditTrail(AuditReader events, Transactions transactions) {
        this.events = events;
        this.transactions = transactions;
    }

    public Uni<Slice<AuditEvent>> list(String actor, Page page) {
        return transactions
                .run(() -> events.page(actor, page.beforeId(), page.size() + 1))
                .map(found ->
                        Slice.byId(page, found.stream().map(AuditTrail::message).toList(), AuditEvent::getId));
    }

    private static AuditEvent message(AuditEventRow event) {
        return AuditEvent.newBuilder()
                .setId(event.id)
                .setActor(event.actor)
                .setAction(event.action)
                .setTarget(event.target)
                .setDetail(event.detail)
                .setCreateTime(Times.timestamp(event.createdAt))
                .build();
    }
}
