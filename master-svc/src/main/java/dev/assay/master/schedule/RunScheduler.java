package dev.assay.master.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.master.dispatch.Dispatcher;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.run.RunQueue;
import dev.assay.metadata.catalog.DatasetBriefs;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Queues the runs that are due. A dataset's cursor moves in the transaction that queues, so each run exists once. */
@ApplicationScoped
public class RunScheduler {
    /** After downtime only this many of the newest intervals run. Older ones are for a backfill. */
    public static final int MAX_CATCH_UP = 10;

    private static final int DATASETS_PER_TRANSACTION = 250;

    private final Transactions transactions;
    private final DatasetBriefs datasets;
    private final RunQueue queue;
    private final Dispatcher dispatcher;
    private final Clock clock;
    private final PartitionRuns partitionRuns;

    RunScheduler(
            Transactions transactions,
            DatasetBriefs datasets,
            RunQueue queue,
            Dispatcher dispatcher,
            Clock clock,
            PartitionRuns partitionRuns) {
        this.partitionRuns = partitionRuns;
        this.transactions = transactions;
        this.datasets = datasets;
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    /** Points the cursor at the interval under way, or clears it if the dataset is switched off. */
    public static void restartCursor(DatasetRow dataset, Instant now) {
        setCursor(dataset, dataset.isActive ? Schedule.of(dataset).holding(now) : null);
    }

    public Uni<Void> runOnce() {
        return Steps.whileFull(
                DATASETS_PER_TRANSACTION,
                () -> transactions.run(this::queueBatch).invoke(dispatcher::wakeFor));
    }

    private Uni<Integer> queueBatch() {
        Instant now = clock.instant();
        return datasets.lockDue(now, DATASETS_PER_TRANSACTION)
                .call(due -> datasets.weightsOfRunnable(
                                due.stream().map(dataset -> dataset.id).toList())
                        .chain(weights -> queue(advance(due, weights, now))))
                .call(datasets::saveCursors)
                .map(List::size);
    }

    private Uni<Void> queue(List<RunQueue.Order> orders) {
        return queue.addScheduled(orders.stream()
                        .filter(order -> order.dataset().partitioning == null)
                        .toList())
                .chain(() -> Steps.forEach(
                        orders.stream()
                                .filter(order -> order.dataset().partitioning != null)
                                .toList(),
                        order -> partitionRuns.schedule(order.dataset(), order.intervals())));
    }

    /** Moves the cursors, and returns the runs that they pass. */
    private static List<RunQueue.Order> advance(List<DatasetRow> due, Map<Long, Integer> weights, Instant now) {
        // At midnight, thousands of datasets have the same few schedules.
        Map<Cursor, Move> moves = new HashMap<>();
        List<RunQueue.Order> orders = new ArrayList<>();
        for (DatasetRow dataset : due) {
            Cursor cursor =
                    new Cursor(dataset.scheduleInterval, dataset.timeZone, requireNonNull(dataset.nextIntervalStart));
            Move move = moves.computeIfAbsent(cursor, from -> Move.of(Schedule.of(dataset), from.start(), now));
            setCursor(dataset, dataset.isActive ? move.next() : null);
            if (move.leavesSomeOut()) {
                Log.warnf(
                        "%s: not catching up on the intervals from %s to %s",
                        dataset.datasetName, cursor.start(), move.due().get(0).start());
            }
            Integer weight = weights.get(dataset.id);
            // A partition can be missing even if there is no check to run on it.
            if (weight != null || dataset.partitioning != null) {
                orders.add(new RunQueue.Order(dataset, requireNonNullElse(weight, 1), move.due()));
            }
        }
        return orders;
    }

    private static void setCursor(DatasetRow dataset, @Nullable Interval next) {
        dataset.nextIntervalStart = next == null ? null : next.start();
        dataset.nextRunAt = next == null ? null : next.end();
    }

    private record Cursor(String schedule, String timeZone, Instant start) {}

    private record Move(List<Interval> due, Interval next, boolean leavesSomeOut) {
        static Move of(Schedule schedule, Instant cursor, Instant now) {
            Interval next = schedule.holding(now);
            Deque<Interval> due = new ArrayDeque<>();
            Interval interval = schedule.before(next);
            while (!interval.start().isBefore(cursor) && due.size() < MAX_CATCH_UP) {
                due.addFirst(interval);
                interval = schedule.before(interval);
            }
            return new Move(List.copyOf(due), next, !interval.start().isBefore(cursor));
        }
    }
}
