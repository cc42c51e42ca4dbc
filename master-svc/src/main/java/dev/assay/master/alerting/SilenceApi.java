package dev.assay.master.alerting;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.history.Listings;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.alerting.SilenceRow;
import dev.assay.metadata.alerting.SilenceStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.Placed;
import dev.assay.v1.CreateSilenceRequest;
import dev.assay.v1.EndSilenceRequest;
import dev.assay.v1.ListSilencesRequest;
import dev.assay.v1.ListSilencesResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Silence;
import dev.assay.v1.SilenceService;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The RPCs of {@code SilenceService}. */
@GrpcService
public class SilenceApi implements SilenceService {
    private static final int MAX_UNENDED = 2000;

    private final Transactions transactions;
    private final SilenceStore store;
    private final SilenceForm form;
    private final Listings listings;
    private final AuditLog audit;
    private final Clock clock;

    SilenceApi(
            Transactions transactions,
            SilenceStore store,
            SilenceForm form,
            Listings listings,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.store = store;
        this.form = form;
        this.listings = listings;
        this.audit = audit;
        this.clock = clock;
    }

    @Override
    public Uni<Silence> createSilence(CreateSilenceRequest request) {
        Caller caller = Caller.current();
        Instant now = clock.instant();
        return transactions.run(() -> form.checked(request.getSilence(), now)
                .call(() -> store.countUnended(now).invoke(SilenceApi::requireRoom))
                .invoke(row -> row.author = caller.name())
                .call(row -> store.persist(row))
                .call(row -> changed(row, caller, "silence.create", now))
                .chain(row -> require(row.id))
                .map(placed -> message(placed, now)));
    }

    @Override
    public Uni<ListSilencesResponse> listSilences(ListSilencesRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        Instant now = clock.instant();
        Instant endsAfter = request.getIncludeEnded() ? Instant.EPOCH : now;
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId -> store.page(datasetId, endsAfter, page.beforeId(), page.size() + 1))
                .map(found -> Slice.byId(
                        page, found.stream().map(placed -> message(placed, now)).toList(), Silence::getId))
                .map(slice -> ListSilencesResponse.newBuilder()
                        .addAllSilences(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<Silence> endSilence(EndSilenceRequest request) {
        Caller caller = Caller.current();
        Instant now = clock.instant();
        String sourceName = request.getDataSourceName();
        return transactions.run(() -> require(request.getId())
                .invoke(placed -> {
                    if (!sourceName.isEmpty() && !sourceName.equals(placed.sourceName())) {
                        throw Refusal.of("data_source_name", Problem.Reason.INVALID, "is not the silence's source");
                    }
                })
                .call(placed -> end(placed.row(), caller, now))
                .map(placed -> message(placed, now)));
    }

    private Uni<Void> end(SilenceRow row, Caller caller, Instant now) {
        if (!row.endsAt.isAfter(now)) {
            return Steps.done();
        }
        row.endsAt = now;
        row.startsAt = Collections.min(List.of(row.startsAt, now));
        return changed(row, caller, "silence.end", now);
    }

    private Uni<Void> changed(SilenceRow row, Caller caller, String action, Instant now) {
        return store.wakeIncidents(row, now)
                .chain(() -> audit.record(caller, action, Long.toString(row.id), row.reason));
    }

    private Uni<Placed<SilenceRow>> require(long id) {
        return store.placed(id).map(found -> found.orElseThrow(() -> Refusal.notFound("id", "silence", id)));
    }

    private static void requireRoom(long unended) {
        if (unended >= MAX_UNENDED) {
            throw Refusal.of(
                    "silence",
                    Problem.Reason.TOO_MANY,
                    "there may be " + MAX_UNENDED + " silences at a time; silence a dataset or a source instead",
                    "max",
                    MAX_UNENDED);
        }
    }

    private static Silence message(Placed<SilenceRow> placed, Instant now) {
        SilenceRow row = placed.row();
        Silence.State unended = row.startsAt.isAfter(now) ? Silence.State.SCHEDULED : Silence.State.ACTIVE;
        return Silence.newBuilder()
                .setId(row.id)
                .setDataSourceName(placed.sourceName())
                .setDatasetName(placed.datasetName())
                .setCheckId(Objects.requireNonNullElse(row.checkId, 0L))
                .setCheckName(placed.checkName())
                .setOwner(row.owner)
                .setAllChecks(row.dataSourceId == null && row.owner.isEmpty())
                .setStartTime(Times.timestamp(row.startsAt))
                .setEndTime(Times.timestamp(row.endsAt))
                .setReason(row.reason)
                .setAuthor(row.author)
                .setState(row.endsAt.isAfter(now) ? unended : Silence.State.ENDED)
                .build();
    }
}
