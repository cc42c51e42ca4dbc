package dev.assay.master.flow;

import com.google.protobuf.util.Timestamps;
import dev.assay.v1.Arrivals;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Joins what several dates' runs saw of a table's arrivals. */
final class HeatMap {
    private static final int MAX_CELLS = 5000;
    private static final int MAX_LOOKBACK = 5000;
    private static final double REACHED_SHARE = 0.99;

    private record Place(long arrival, long event) {}

    private HeatMap() {}

    /** Runs of partitions saw different rows, which add up. Any other run saw the table, and the newest is right. */
    static Arrivals join(List<Arrivals> newestFirst) {
        Arrivals newest = newestFirst.get(0);
        Arrivals.Builder all = newest.toBuilder().clearCells();
        Map<Place, Arrivals.Cell> cells = new TreeMap<>(Comparator.comparingLong(Place::arrival)
                .thenComparingLong(Place::event)
                .reversed());
        newest.getCellsList().forEach(cell -> cells.merge(place(cell), cell, HeatMap::add));
        for (Arrivals run : newestFirst.subList(1, newestFirst.size())) {
            // Rows that are deleted do not move the watermark back.
            if (run.hasWatermark()
                    && (!all.hasWatermark() || Timestamps.compare(run.getWatermark(), all.getWatermark()) > 0)) {
                all.setWatermark(run.getWatermark());
            }
            if (run.getIsHourly() != newest.getIsHourly() || run.getIsPartition() != newest.getIsPartition()) {
                continue;
            }
            run.getCellsList()
                    .forEach(cell -> cells.merge(
                            place(cell), cell, run.getIsPartition() ? HeatMap::add : (newer, older) -> newer));
            if (run.getIsPartition()) {
                all.setRowCount(all.getRowCount() + run.getRowCount())
                        .setNullTimeCount(all.getNullTimeCount() + run.getNullTimeCount())
                        .setFutureTimeCount(all.getFutureTimeCount() + run.getFutureTimeCount())
                        .setIsTruncated(all.getIsTruncated() || run.getIsTruncated());
            }
        }
        return all.addAllCells(cells.values().stream().limit(MAX_CELLS).toList())
                .setIsTruncated(all.getIsTruncated() || cells.size() > MAX_CELLS)
                .build();
    }

    /** The fewest partitions that reach nearly all the rows that came after their own had ended. One stray cannot stretch it. */
    static int suggestedLookback(Arrivals arrivals) {
        double span = (double) (arrivals.getIsHourly() ? Duration.ofHours(1) : Duration.ofDays(1)).toSeconds();
        NavigableMap<Long, Long> rowsByDelay = new TreeMap<>();
        for (Arrivals.Cell cell : arrivals.getCellsList()) {
            // Rounded, since a day with a change of daylight saving is an hour off.
            long delay = Math.round((double) (cell.getArrivalTime().getSeconds()
                            - cell.getEventTime().getSeconds())
                    / span);
            if (delay > 0) {
                rowsByDelay.merge(delay, cell.getRowCount(), Long::sum);
            }
        }
        double wanted = REACHED_SHARE
                * (double)
                        rowsByDelay.values().stream().mapToLong(Long::longValue).sum();
        long reached = 0;
        for (Map.Entry<Long, Long> delay : rowsByDelay.entrySet()) {
            reached += delay.getValue();
            if ((double) reached >= wanted) {
                // The sweep that sees an arrival counts the arrival's own partition too.
                return (int) Math.min(delay.getKey() + 1, MAX_LOOKBACK);
            }
        }
        return arrivals.getCellsCount() == 0 ? 0 : 1;
    }

    private static Place place(Arrivals.Cell cell) {
        return new Place(cell.getArrivalTime().getSeconds(), cell.getEventTime().getSeconds());
    }

    private static Arrivals.Cell add(Arrivals.Cell one, Arrivals.Cell other) {
        return one.toBuilder()
                .setRowCount(one.getRowCount() + other.getRowCount())
                .setLateCount(one.getLateCount() + other.getLateCount())
                .build();
    }
}
