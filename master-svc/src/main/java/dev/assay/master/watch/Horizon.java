package dev.assay.master.watch;

import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.result.ResultFeed;
import dev.assay.metadata.result.ResultFeed.Marks;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the id up to which results are settled. An id is taken before its transaction commits, so a missing one may yet
 * appear. Either of two facts rules that out, and neither costs the writers a statement:
 *
 * <ol>
 *   <li>No id is missing between the settled one and it.
 *   <li>Since it was seen, every dataset has been found unlocked once. A lower id was taken earlier, by a transaction
 *       that holds its dataset's lock to its end; so all those have ended.
 * </ol>
 *
 * The second is needed only after a rollback or a delete, or to catch up after a time without watchers.
 */
@Singleton
class Horizon {
    private static final Duration FRESH_FOR = Duration.ofMillis(100);
    private static final int IDS_PER_PASS = 20_000;
    private static final int DATASETS_PER_LOCK = 500;

    private final Transactions transactions;

    private @Nullable CompletableFuture<Long> pass;
    private volatile long passEndNanos;

    // Passes never overlap, and only they use these.
    private volatile long newestOfLastPass;
    private volatile Barrier barrier = new Barrier(0, List.of());

    Horizon(Transactions transactions) {
        this.transactions = transactions;
    }

    /** All watchers of a master share one pass, and without watchers there is none. */
    synchronized Uni<Long> settledId() {
        if (pass == null || (pass.isDone() && System.nanoTime() - passEndNanos > FRESH_FOR.toNanos())) {
            pass = advance()
                    .onTermination()
                    .invoke(() -> passEndNanos = System.nanoTime())
                    .subscribeAsCompletionStage();
        }
        // A copy, so that a watcher who leaves cancels nothing for the others.
        return Uni.createFrom().completionStage(pass.copy());
    }

    private Uni<Long> advance() {
        return transactions
                .run(() -> ResultFeed.marks().chain(marks -> unbroken(marks).map(id -> new Reading(marks, id))))
                .chain(reading -> pastHoles(reading)
                        .call(settled -> settled > reading.marks().settledId()
                                ? transactions.run(() -> ResultFeed.settle(settled))
                                : Steps.done()));
    }

    private static Uni<Long> unbroken(Marks marks) {
        if (marks.newestId() <= marks.settledId()) {
            return Uni.createFrom().item(marks.settledId());
        }
        return ResultFeed.idsAfter(marks.settledId(), IDS_PER_PASS)
                .map(ids -> marks.settledId()
                        + IntStream.range(0, ids.size())
                                .takeWhile(index -> ids.get(index) == marks.settledId() + index + 1)
                                .count());
    }

    private Uni<Long> pastHoles(Reading reading) {
        long newest = reading.marks().newestId();
        // Most holes are checkpoints about to commit, so a hole gets one pass to close.
        boolean isStuck = reading.unbrokenId() < Math.min(newestOfLastPass, newest);
        newestOfLastPass = newest;
        if (!isStuck) {
            return Uni.createFrom().item(reading.unbrokenId());
        }
        Uni<Barrier> current = barrier.id() > reading.unbrokenId()
                ? Uni.createFrom().item(barrier)
                : transactions.run(ResultFeed::datasetIds).map(all -> new Barrier(newest, all));
        return current.chain(this::probe)
                .invoke(probed -> barrier = probed)
                .map(probed -> probed.awaitedDatasets().isEmpty() ? probed.id() : reading.unbrokenId());
    }

    // It waits for no lock, and holds few at a time.
    private Uni<Barrier> probe(Barrier standing) {
        List<List<Long>> parts = Batches.of(standing.awaitedDatasets(), DATASETS_PER_LOCK);
        return Steps.map(parts, part -> transactions.run(() -> ResultFeed.heldAmong(part)))
                .map(held -> new Barrier(
                        standing.id(), held.stream().flatMap(List::stream).toList()));
    }

    private record Reading(Marks marks, long unbrokenId) {}

    /** {@code id} is settled once each of these datasets has been found unlocked. */
    private record Barrier(long id, List<Long> awaitedDatasets) {}
}
