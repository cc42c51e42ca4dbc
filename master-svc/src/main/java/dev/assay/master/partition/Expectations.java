package dev.assay.master.partition;

import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.PartitionMessages;
import dev.assay.engine.partition.Span;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.v1.Partitioning;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which partitions a dataset should have, and by when. */
final class Expectations {
    private final Partitioning partitioning;
    private final Grid grid;
    private final Set<String> emptyDates;

    Expectations(Partitioning partitioning, String zone) {
        this.partitioning = partitioning;
        this.grid = PartitionMessages.grid(partitioning, zone);
        this.emptyDates = Set.copyOf(partitioning.getEmptyDatesList());
    }

    /** For a dataset that is partitioned. */
    static Expectations of(DatasetRow dataset) {
        return new Expectations(dataset.readPartitioning().orElseThrow(), dataset.timeZone);
    }

    Grid grid() {
        return grid;
    }

    int lookback() {
        return partitioning.getLookback();
    }

    Duration allowedLateness() {
        return Duration.ofSeconds(partitioning.getAllowedLateness().getSeconds());
    }

    Instant lookbackStart(Instant now) {
        return grid.lastWhole(lookback(), now).get(0).start();
    }

    /** The partitions that end after {@code from} and by {@code to}: the newest {@code limit}, oldest first. */
    List<Span> endingBetween(Instant from, Instant to, int limit) {
        return Stream.iterate(grid.before(grid.holding(to)), span -> span.end().isAfter(from), grid::before)
                .limit(limit)
                .sorted()
                .toList();
    }

    boolean mayBeEmpty(Span partition) {
        LocalDate day = grid.wallStart(partition).toLocalDate();
        return emptyDates.contains(day.toString())
                || partitioning
                        .getEmptyWeekdaysList()
                        .contains(
                                Partitioning.Weekday.valueOf(day.getDayOfWeek().name()));
    }

    Instant deadline(Span partition) {
        return partition.end().plus(allowedLateness());
    }

    /** Whether it is missing if it has no rows. */
    boolean isOverdue(Span partition, Instant now) {
        return !mayBeEmpty(partition) && !now.isBefore(deadline(partition));
    }
}
