package dev.assay.master.partition;

import static dev.assay.metadata.result.ResultStates.FAILING;
import static java.util.stream.Collectors.toMap;

import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Span;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.master.run.RunDates;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.partition.SweepRow;
import dev.assay.metadata.partition.SweepStore;
import dev.assay.v1.CalendarCell;
import dev.assay.v1.GetPartitionCalendarRequest;
import dev.assay.v1.Partition;
import dev.assay.v1.PartitionCalendar;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.Sweep;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what pages and scripts show of partitions and sweeps, in the open transaction. */
@ApplicationScoped
public class Calendars {
    private static final int MAX_CELLS = 5000;
    private static final int DEFAULT_DAYS = 91;
    private static final int DEFAULT_HOURS = 336;
    private static final List<Result.State> WORST_FIRST =
            List.of(Result.State.FAIL, Result.State.ERROR, Result.State.WARN, Result.State.PASS, Result.State.SKIPPED);

    private final Datasets datasets;
    private final PartitionStore partitions;
    private final SweepStore sweeps;
    private final Clock clock;

    Calendars(Datasets datasets, PartitionStore partitions, SweepStore sweeps, Clock clock) {
        this.datasets = datasets;
        this.partitions = partitions;
        this.sweeps = sweeps;
        this.clock = clock;
    }

    public static Partition message(PartitionRow row, String datasetName) {
        Partition.Builder partition = Partition.newBuilder()
                .setDatasetName(datasetName)
                .setPartition(row.partitionName)
                .setRowCount(row.rowCount)
                .setIsProcessed(row.isProcessed)
                .setState(row.state);
        Times.setIfPresent(row.processedAt, partition::setProcessedAt);
        Times.setIfPresent(row.lastUpdatedAt, partition::setLastUpdatedAt);
        Times.setIfPresent(row.executionDate, partition::setExecutionDate);
        return partition.build();
    }

    public Uni<Sweep> sweep(long id) {
        return sweeps.read(id)
                .map(found -> found.orElseThrow(() -> Refusal.notFound("id", "sweep", id)))
                .map(found -> message(found.sweep(), found.datasetName(), found.hasJob()));
    }

    public Uni<PartitionCalendar> calendar(GetPartitionCalendarRequest request) {
        return datasets.require("dataset_name", request.getDatasetName()).chain(dataset -> {
            if (dataset.partitioning == null) {
                throw Refusal.of(
                        "dataset_name", Problem.Reason.WRONG_STATE, dataset.datasetName + " is not partitioned");
            }
            Instant now = clock.instant();
            Expectations expectations = Expectations.of(dataset);
            Instant lookbackStart = expectations.lookbackStart(now);
            PartitionCalendar.Builder calendar =
                    PartitionCalendar.newBuilder().setLookbackStart(Times.timestamp(lookbackStart));
            return cells(dataset, expectations, range(request, dataset, expectations.grid(), now), now)
                    .invoke(calendar::addAllCells)
                    .chain(() -> sweeps.latest(dataset.id, List.of(Sweep.State.SUCCESS)))
                    .invoke(last ->
                            last.ifPresent(sweep -> calendar.setLastSweep(message(sweep, dataset.datasetName, false))))
                    .chain(() -> sweeps.latest(dataset.id, List.of(Sweep.State.SUCCESS, Sweep.State.FAILED)))
                    .map(last -> calendar.setSweepError(
                                    last.map(sweep -> sweep.readReport().getError())
                                            .orElse(""))
                            .build());
        });
    }

    private static List<Span> range(GetPartitionCalendarRequest request, DatasetRow dataset, Grid grid, Instant now) {
        RunDates dates = new RunDates(Schedule.of(dataset), now);
        Instant to = request.getToDate().isBlank() ? now : dates.lastMoment("to_date", request.getToDate());
        Stream<Span> newestFirst = Stream.iterate(grid.holding(to.isAfter(now) ? now : to), grid::before);
        if (request.getFromDate().isBlank()) {
            return newestFirst
                    .limit(grid.grain() == Grid.Grain.DAY ? DEFAULT_DAYS : DEFAULT_HOURS)
                    .sorted()
                    .toList();
        }
        Instant from = dates.firstMoment("from_date", request.getFromDate());
        List<Span> range = newestFirst
                .takeWhile(span -> span.end().isAfter(from))
                .limit(MAX_CELLS + 1)
                .sorted()
                .toList();
        if (range.size() > MAX_CELLS) {
            throw Refusal.of(
                    "from_date",
                    Problem.Reason.TOO_MANY,
                    "a calendar has at most " + MAX_CELLS + " partitions",
                    "max",
                    MAX_CELLS);
        }
        return range;
    }

    private Uni<List<CalendarCell>> cells(
            DatasetRow dataset, Expectations expectations, List<Span> range, Instant now) {
        if (range.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        Grid grid = expectations.grid();
        Span first = range.get(0);
        Span last = range.get(range.size() - 1);
        return partitions
                .between(dataset.id, grid.name(first), grid.name(last))
                .map(rows -> rows.stream()
                        .collect(toMap(row -> row.partitionName, row -> message(row, dataset.datasetName))))
                .chain(known -> partitions
                        .resultStates(dataset.id, first.start(), last.start())
                        .map(states -> range.stream()
                                .map(span -> {
                                    Partition partition = known.getOrDefault(
                                            grid.name(span),
                                            Partition.newBuilder()
                                                    .setDatasetName(dataset.datasetName)
                                                    .setPartition(grid.name(span))
                                                    .setExecutionDate(Times.timestamp(span.start()))
                                                    .build());
                                    Result.State worst = WORST_FIRST.stream()
                                            .filter(states.getOrDefault(span.start(), Set.of())::contains)
                                            .findFirst()
                                            .orElse(Result.State.STATE_UNSPECIFIED);
                                    return CalendarCell.newBuilder()
                                            .setPartition(partition)
                                            .setWorstState(worst)
                                            .setStatus(status(partition, worst, expectations, span, now))
                                            .build();
                                })
                                .toList()));
    }

    private static CalendarCell.Status status(
            Partition partition, Result.State worst, Expectations expectations, Span span, Instant now) {
        if (partition.getState() == Partition.State.MISSING) {
            return CalendarCell.Status.MISSING;
        }
        if (partition.getState() == Partition.State.CHANGED) {
            return worst == Result.State.ERROR ? CalendarCell.Status.FAILING : CalendarCell.Status.CHANGED;
        }
        boolean isKnown = partition.getState() == Partition.State.OK;
        if (isKnown && FAILING.contains(worst)) {
            return CalendarCell.Status.FAILING;
        }
        if (partition.getRowCount() == 0 && expectations.mayBeEmpty(span)) {
            return CalendarCell.Status.EXPECTED_EMPTY;
        }
        if (partition.getRowCount() == 0 && !expectations.isOverdue(span, now)) {
            return CalendarCell.Status.AWAITED;
        }
        return isKnown ? CalendarCell.Status.OK : CalendarCell.Status.UNCHECKED;
    }

    private static Sweep message(SweepRow sweep, String datasetName, boolean hasJob) {
        return sweep.readReport().toBuilder()
                .setId(sweep.id)
                .setDatasetName(datasetName)
                .setState(sweep.report == null && !hasJob ? Sweep.State.CANCELED : sweep.state)
                .build();
    }
}
