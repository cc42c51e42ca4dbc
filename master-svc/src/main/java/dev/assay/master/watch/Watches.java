package dev.assay.master.watch;

import dev.assay.master.access.LongCall;
import dev.assay.master.access.LongCalls;
import dev.assay.master.history.Listings;
import dev.assay.master.history.ResultMessages;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.ResultReader;
import dev.assay.metadata.result.ResultFeed;
import dev.assay.metadata.result.ResultFeed.Marks;
import dev.assay.v1.Result;
import dev.assay.v1.WatchResultsRequest;
import dev.assay.v1.WatchResultsResponse;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Streams results from the database. A watch keeps only its cursor, and reads a page when its client has room for one. */
@ApplicationScoped
public class Watches {
    private static final LongCalls.Kind WATCHES = new LongCalls.Kind("watches", 100, 50);
    private static final int PAGE_SIZE = 250;
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(2);
    private static final Duration CURSOR_EVERY = Duration.ofSeconds(15);

    private final Horizon horizon;
    private final ResultReader results;
    private final Listings listings;
    private final Transactions transactions;
    private final LongCalls calls;
    private final Vertx vertx;

    Watches(
            Horizon horizon,
            ResultReader results,
            Listings listings,
            Transactions transactions,
            LongCalls calls,
            Vertx vertx) {
        this.horizon = horizon;
        this.results = results;
        this.listings = listings;
        this.transactions = transactions;
        this.calls = calls;
        this.vertx = vertx;
    }

    /** Call it on the RPC's own thread. */
    public Multi<WatchResultsResponse> open(WatchResultsRequest request) {
        LongCall call = calls.open(WATCHES);
        // Sent from the connection's own thread, a message counts against its window before the next page is read.
        Context home = vertx.getOrCreateContext();
        return start(request, call)
                .onItem()
                .transformToMulti(cursor -> {
                    Watch watch = new Watch(request.getDatasetName(), call, cursor);
                    return Multi.createBy()
                            .repeating()
                            .uni(() -> watch.next().emitOn(task -> home.runOnContext(ignored -> task.run())))
                            .indefinitely();
                })
                .onItem()
                .transformToIterable(messages -> messages)
                .onTermination()
                .invoke(() -> calls.close(call));
    }

    private Uni<Cursor> start(WatchResultsRequest request, LongCall call) {
        boolean isFromNow = request.getCursor().isEmpty() && !request.getFromBeginning();
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId -> ResultFeed.marks().map(marks -> {
                            if (request.getCursor().isEmpty()) {
                                return new Cursor(
                                        marks.feedId(), datasetId, isFromNow ? marks.newestId() : 0, marks.removedId());
                            }
                            Cursor cursor = Cursor.read(request.getCursor().strip());
                            cursor.requireUsable(marks, datasetId);
                            return cursor;
                        }))
                .chain(cursor ->
                        isFromNow ? onceSettled(cursor, call) : Uni.createFrom().item(cursor));
    }

    // No result below a cursor may commit after a client has it. The newest result may be deleted meanwhile.
    private Uni<Cursor> onceSettled(Cursor wanted, LongCall call) {
        Predicate<Marks> isBehind = marks -> marks.settledId() < Math.min(wanted.afterId(), marks.newestId());
        return Multi.createBy()
                .repeating()
                .uni(() -> horizon.settledId()
                        .call(() -> transactions.run(() -> calls.requireWanted(call)))
                        .chain(() -> transactions.run(ResultFeed::marks))
                        .call(marks -> isBehind.test(marks) ? pause() : Steps.done()))
                .whilst(isBehind)
                .collect()
                .last()
                .map(marks -> wanted.after(Math.min(wanted.afterId(), marks.settledId())));
    }

    private static Uni<Void> pause() {
        return Steps.done().onItem().delayIt().by(PAUSE);
    }

    /** All the results that a watch wants, from its cursor up to {@code lastId}. */
    private record Page(List<Result> results, long lastId) {}

    /** One client's stream. Its steps come one after another. */
    private final class Watch {
        private final String datasetName;
        private final LongCall call;
        private Cursor cursor;
        private Duration checkAt = Duration.ZERO;
        private Duration cursorAt = Duration.ZERO;

        Watch(String datasetName, LongCall call, Cursor cursor) {
            this.datasetName = datasetName;
            this.call = call;
            this.cursor = cursor;
        }

        Uni<List<WatchResultsResponse>> next() {
            if (!call.peer().isReady()) {
                return idle();
            }
            if (isDue(cursorAt)) {
                return Uni.createFrom().item(sent(List.of(message(cursor).build())));
            }
            return horizon.settledId().chain(settled -> settled > cursor.afterId() ? read(settled) : idle());
        }

        private Uni<List<WatchResultsResponse>> read(long settled) {
            checkAt = call.age().plus(CHECK_EVERY);
            return listings.ofDataset(
                            datasetName,
                            datasetId -> calls.requireWanted(call)
                                    .chain(() -> results.idsBetween(datasetId, cursor.afterId(), settled, PAGE_SIZE))
                                    .chain(ids -> results.withIds(ids)
                                            .map(rows -> new Page(
                                                    rows.stream()
                                                            .map(ResultMessages::of)
                                                            .toList(),
                                                    ids.size() < PAGE_SIZE ? settled : ids.get(PAGE_SIZE - 1))))
                                    // After the page: if retention took a result from it, the marks say so by now.
                                    .call(() ->
                                            ResultFeed.marks().invoke(marks -> cursor.requireUsable(marks, datasetId))))
                    .map(this::advance);
        }

        private List<WatchResultsResponse> advance(Page page) {
            List<Result> part = Slice.fit(page.results(), PAGE_SIZE);
            cursor = cursor.after(
                    part.size() < page.results().size()
                            ? part.get(part.size() - 1).getId()
                            : page.lastId());
            return sent(part.stream()
                    .map(result -> message(cursor.after(result.getId()))
                            .setResult(result)
                            .build())
                    .toList());
        }

        private Uni<List<WatchResultsResponse>> idle() {
            return pause().call(this::checkIfDue).replaceWith(List.<WatchResultsResponse>of());
        }

        private Uni<?> checkIfDue() {
            if (!isDue(checkAt)) {
                return Steps.done();
            }
            checkAt = call.age().plus(CHECK_EVERY);
            return listings.ofDataset(
                    datasetName, datasetId -> calls.requireWanted(call).replaceWithVoid());
        }

        private List<WatchResultsResponse> sent(List<WatchResultsResponse> messages) {
            if (!messages.isEmpty()) {
                cursorAt = call.age().plus(CURSOR_EVERY);
            }
            return messages;
        }

        private boolean isDue(Duration age) {
            return call.age().compareTo(age) >= 0;
        }
    }

    private static WatchResultsResponse.Builder message(Cursor cursor) {
        return WatchResultsResponse.newBuilder().setCursor(cursor.text());
    }
}
