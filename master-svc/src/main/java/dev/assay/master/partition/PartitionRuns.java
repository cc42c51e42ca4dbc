package dev.assay.master.partition;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.PartitionMessages;
import dev.assay.engine.partition.Span;
import dev.assay.master.schedule.Interval;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetBriefs;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.run.RunOutcomes;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.PartitionReading;
import dev.assay.v1.Partitioning;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runs of partitioned datasets, in the open transaction. The caller holds the dataset's lock. */
@ApplicationScoped
public class PartitionRuns {
    private static final int MAX_PER_FIRING = 1000;

    private final Ledgers ledgers;
    private final Sweeps sweeps;
    private final PartitionStore partitions;
    private final DatasetBriefs datasets;
    private final DataSourceStore sources;

    PartitionRuns(
            Ledgers ledgers,
            Sweeps sweeps,
            PartitionStore partitions,
            DatasetBriefs datasets,
            DataSourceStore sources) {
        this.ledgers = ledgers;
        this.sweeps = sweeps;
        this.partitions = partitions;
        this.datasets = datasets;
        this.sources = sources;
    }

    /** What a dataset's runs are about: its partitions if it has any, and else its schedule's intervals. */
    public static Schedule intervals(DatasetRow dataset) {
        return dataset.readPartitioning()
                .map(partitioning -> Schedule.of(
                        partitioning.getGrain() == Partitioning.Grain.HOUR ? "@hourly" : "@daily", dataset.timeZone))
                .orElseGet(() -> Schedule.of(dataset));
    }

    public static boolean mayBeEmpty(DatasetRow dataset, Interval interval) {
        Expectations expectations = Expectations.of(dataset);
        return expectations.mayBeEmpty(expectations.grid().holding(interval.start()));
    }

    /** Queues a run of the partition in which each interval starts. */
    public Uni<List<RunRow>> add(
            DatasetRow dataset, List<CheckRow> checks, List<Interval> intervals, Run.Trigger trigger) {
        Grid grid = Expectations.of(dataset).grid();
        List<Span> spans = intervals.stream()
                .map(interval -> grid.holding(interval.start()))
                .toList();
        return ledgers.open(dataset, spans)
                .chain(open -> ledgers.queue(open, spans, checks, trigger).call(() -> ledgers.commit(open)));
    }

    /** The schedule fired: queues a run of each partition that ended in its intervals, and one sweep. */
    public Uni<Void> schedule(DatasetRow dataset, List<Interval> due) {
        return sources.findById(dataset.dataSourceId)
                .chain(source -> source.isActive && !due.isEmpty() ? fire(dataset, due) : Steps.done());
    }

    private Uni<Void> fire(DatasetRow dataset, List<Interval> due) {
        Expectations expectations = Expectations.of(dataset);
        Instant from = due.get(0).start();
        Instant to = due.get(due.size() - 1).end();
        List<Span> ended = expectations.endingBetween(from, to, MAX_PER_FIRING);
        // A partition that falls due between two sweeps may have left the lookback by the second.
        Optional<Instant> windowStart =
                expectations.endingBetween(from.minus(expectations.allowedLateness()), to, MAX_PER_FIRING).stream()
                        .findFirst()
                        .map(Span::start)
                        .filter(start -> start.isBefore(expectations.lookbackStart(to)));
        // The sweep checks a day that may be empty if it has rows after all.
        List<Span> toRun =
                ended.stream().filter(span -> !expectations.mayBeEmpty(span)).toList();
        return ledgers.open(dataset, toRun)
                .call(open -> ledgers.queue(open, toRun, open.checks(), Run.Trigger.SCHEDULE))
                .chain(ledgers::commit)
                .chain(() -> sweeps.add(dataset, windowStart))
                .replaceWithVoid();
    }

    /** Stores the fingerprints of reports, by run, after their results. It costs nothing if none has one. */
    public Uni<Void> checkpoint(Map<Long, RunRow> runs, Map<Long, ReportRequest> reports) {
        List<RunRow> read = reports.entrySet().stream()
                .filter(report -> report.getValue().hasPartitionReading())
                .map(report -> requireNonNull(runs.get(report.getKey())))
                .toList();
        if (read.isEmpty()) {
            return Steps.done();
        }
        return datasets.byId(read.stream().map(run -> run.datasetId).toList())
                .chain(byId -> Steps.forEach(read, run -> {
                    DatasetRow dataset = requireNonNull(byId.get(run.datasetId));
                    return dataset.partitioning == null
                            ? Steps.done()
                            : checkpoint(
                                    dataset,
                                    run,
                                    requireNonNull(reports.get(run.id)).getPartitionReading());
                }));
    }

    private Uni<Void> checkpoint(DatasetRow dataset, RunRow run, PartitionReading reading) {
        Expectations expectations = Expectations.of(dataset);
        Span partition = expectations.grid().holding(run.executionDate);
        boolean lacksRows = reading.getBefore().getRowCount() == 0 && !expectations.mayBeEmpty(partition);
        return ledgers.open(dataset, List.of(partition))
                .call(() -> lacksRows ? RunOutcomes.noteLackOfRows(run.id) : Steps.done())
                .call(open -> partitions
                        .taskStates(run.id)
                        .invoke(tasks -> open.ledger()
                                .reported(
                                        partition,
                                        run.id,
                                        PartitionMessages.read(reading.getBefore()),
                                        reading.getIsSteady(),
                                        tasks)))
                .chain(ledgers::commit)
                .replaceWithVoid();
    }
}
