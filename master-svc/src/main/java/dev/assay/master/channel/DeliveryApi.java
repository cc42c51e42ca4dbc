package dev.assay.master.channel;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.history.DeliveryReader;
import dev.assay.v1.AlertMessage;
import dev.assay.v1.Delivery;
import dev.assay.v1.DeliveryService;
import dev.assay.v1.GetDeliveryRequest;
import dev.assay.v1.GetMessageRequest;
import dev.assay.v1.ListDeliveriesRequest;
import dev.assay.v1.ListDeliveriesResponse;
import dev.assay.v1.ListMessagesRequest;
import dev.assay.v1.ListMessagesResponse;
import dev.assay.v1.PreviewMessageRequest;
import dev.assay.v1.PreviewMessageResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.RetryDeliveryRequest;
import io.grpc.Status;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.Locale;

/** The RPCs of {@code DeliveryService}. */
@GrpcService
public class DeliveryApi implements DeliveryService {
    private final Transactions transactions;
    private final DeliveryReader reader;
    private final DeliveryStore store;
    private final LaneStore lanes;
    private final DeliveryViews views;
    private final Previews previews;
    private final AuditLog audit;
    private final Clock clock;

    DeliveryApi(
            Transactions transactions,
            DeliveryReader reader,
            DeliveryStore store,
            LaneStore lanes,
            DeliveryViews views,
            Previews previews,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.reader = reader;
        this.store = store;
        this.lanes = lanes;
        this.views = views;
        this.previews = previews;
        this.audit = audit;
        this.clock = clock;
    }

    @Override
    public Uni<ListDeliveriesResponse> listDeliveries(ListDeliveriesRequest request) {
        return transactions.run(() -> {
            Page page = Page.of(request.getPageSize(), request.getPageToken());
            return reader.deliveries(request, page.beforeId(), page.size() + 1)
                    .chain(views::of)
                    .map(found -> Slice.byId(page, found, Delivery::getId))
                    .map(slice -> ListDeliveriesResponse.newBuilder()
                            .addAllDeliveries(slice.records())
                            .setNextPageToken(slice.nextPageToken())
                            .build());
        });
    }

    @Override
    public Uni<Delivery> getDelivery(GetDeliveryRequest request) {
        return transactions.run(() -> view(request.getId()));
    }

    @Override
    public Uni<Delivery> retryDelivery(RetryDeliveryRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> require(request.getId())
                .invoke(DeliveryApi::requireUnsent)
                .call(row -> lanes.wake(row.destination, clock.instant()))
                .call(store::requeue)
                .call(row -> audit.record(caller, "delivery.retry", row.destination, Long.toString(row.id)))
                .call(Sql::flushAndForget)
                .chain(row -> view(row.id)));
    }

    @Override
    public Uni<ListMessagesResponse> listMessages(ListMessagesRequest request) {
        return transactions.run(() -> {
            Page page = Page.of(request.getPageSize(), request.getPageToken());
            return reader.messages(request.getDestination(), request.getDeliveryId(), page.beforeId(), page.size() + 1)
                    .map(rows -> Slice.byId(
                            page, rows.stream().map(DeliveryViews::message).toList(), AlertMessage::getId))
                    .map(slice -> ListMessagesResponse.newBuilder()
                            .addAllMessages(slice.records())
                            .setNextPageToken(slice.nextPageToken())
                            .build());
        });
    }

    @Override
    public Uni<AlertMessage> getMessage(GetMessageRequest request) {
        return transactions.run(() -> reader.message(request.getId())
                .map(found -> DeliveryViews.message(
                        found.orElseThrow(() -> Refusal.notFound("id", "message", request.getId())))));
    }

    @Override
    public Uni<PreviewMessageResponse> previewMessage(PreviewMessageRequest request) {
        return transactions.run(() -> previews.of(request));
    }

    private Uni<Delivery> view(long id) {
        return require(id).chain(row -> views.of(List.of(row))).map(found -> found.get(0));
    }

    private Uni<DeliveryRow> require(long id) {
        return store.find(id).map(found -> found.orElseThrow(() -> Refusal.notFound("id", "delivery", id)));
    }

    private static void requireUnsent(DeliveryRow row) {
        if (row.state == DeliveryRow.State.SENT || row.state == DeliveryRow.State.CANCELED) {
            String message = "names a delivery that was " + row.state.name().toLowerCase(Locale.ROOT);
            throw Refusal.of(
                    Status.Code.FAILED_PRECONDITION, List.of(Problems.problem("id", Problem.Reason.INVALID, message)));
        }
    }
}
