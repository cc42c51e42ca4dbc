package dev.assay.master.schedule;

import static java.util.Objects.requireNonNull;

import dev.assay.master.dispatch.Dispatcher;
import dev.assay.master.run.RunQueue;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.run.RunStore;
import dev.assay.v1.Run;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Queues the runs that are due. A dataset's cursor moves in the transaction that queues, so each run exists once. */
@ApplicationScoped
public class RunScheduler {
    /** After downtime only this many of the newest intervals run. Older ones are for a backfill. */
    public static final int MAX_CATCH_UP = 10;

    private static final int DATASETS_PER_TRANSACTION = 50;

    private final Transactions transactions;
    private final DataSourceStore sources;
    private final DatasetStore datasets;
    private final CheckStore checks;
    private final RunStore runs;
    private final RunQueue queue;
    private final Dispatcher dispatcher;
    private final Clock clock;

    RunScheduler(
            Transactions transactions,
            DataSourceStore sources,
            DatasetStore datasets,
            CheckStore checks,
            RunStore runs,
            RunQueue queue,
            Dispatcher dispatcher,
            Clock clock) {
        this.transactions = transactions;
        this.sources = sources;
        this.datasets = datasets;
        this.checks = checks;
        this.runs = runs;
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    /** Points the cursor at the interval under way, or clears it if the dataset is switched off. */
    public static void restartCursor(DatasetRow dataset, Instant now) {
        Interval next = dataset.isActive ? Schedule.of(dataset).holding(now) : null;
        dataset.nextIntervalStart = next == null ? null : next.start();
        dataset.nextRunAt = next == null ? null : next.end();
    }

    public Uni<Void> runOnce() {
        return Steps.whileFull(
                DATASETS_PER_TRANSACTION,
                () -> transactions.run(this::queueBatch).invoke(dispatcher::wakeFor));
    }

    private Uni<Integer> queueBatch() {
        Instant now = clock.instant();
        return datasets.claimDue(now, DATASETS_PER_TRANSACTION)
                .call(due -> Steps.forEach(due, dataset -> queueDue(dataset, now)))
                .map(List::size);
    }

    private Uni<Void> queueDue(DatasetRow dataset, Instant now) {
        List<Interval> due = dueIntervals(dataset, now);
        restartCursor(dataset, now);
        return sources.findById(dataset.dataSourceId)
                .chain(source -> source.isActive
                        ? checks.ofDataset(dataset.id)
                        : Uni.createFrom().item(List.<CheckRow>of()))
                .chain(toRun -> toRun.isEmpty()
                        ? Steps.done()
                        : Steps.forEach(due, interval -> queueOnce(dataset, toRun, interval)));
    }

    // A master whose clock is behind can put the cursor back on an interval that has run, when it saves a change.
    private Uni<?> queueOnce(DatasetRow dataset, List<CheckRow> toRun, Interval interval) {
        return runs.isScheduled(dataset.id, interval.start(), interval.end())
                .call(exists -> exists ? Steps.done() : queue.add(dataset, toRun, interval, Run.Trigger.SCHEDULE));
    }

    private static List<Interval> dueIntervals(DatasetRow dataset, Instant now) {
        Schedule schedule = Schedule.of(dataset);
        Instant cursor = requireNonNull(dataset.nextIntervalStart);
        Deque<Interval> due = new ArrayDeque<>();
        for (Interval interval = schedule.before(schedule.holding(now));
                !interval.start().isBefore(cursor);
                interval = schedule.before(interval)) {
            if (due.size() == MAX_CATCH_UP) {
                Log.warnf(
                        "%s: not catching up on the intervals from %s to %s",
                        dataset.datasetName, cursor, interval.end());
                break;
            }
            due.addFirst(interval);
        }
        return List.copyOf(due);
    }
}
