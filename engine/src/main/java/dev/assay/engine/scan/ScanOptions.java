package dev.assay.engine.scan;

import dev.assay.engine.partition.PartitionScope;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a scan runs. Start from {@link #DEFAULT}, which fetches no samples.
 *
 * @param database where bare table names of the scan's own source are; empty for that of the source's settings
 * @param sampleRows the most failing rows to fetch for a check, whatever its {@code samples limit}; 0 for none
 * @param maskedColumns columns whose values never appear in a sample, in any letter case
 * @param maxConnections the most statements to run at once; a source's own cap holds as well
 * @param zone in which the server reads a time without a zone in SQL; null for MySQL's own, and UTC on PostgreSQL
 */
public record ScanOptions(
        String database,
        int sampleRows,
        Set<String> maskedColumns,
        int maxConnections,
        @Nullable ZoneId zone,
        LateDataOptions lateData,
        @Nullable PartitionScope partition) {
    public static final int DEFAULT_SAMPLE_ROWS = 100;
    public static final int MAX_SAMPLE_ROWS = 10_000;
    public static final ScanOptions DEFAULT = new ScanOptions("", 0, Set.of(), Integer.MAX_VALUE, null);

    public ScanOptions {
        if (sampleRows < 0 || sampleRows > MAX_SAMPLE_ROWS) {
            throw new IllegalArgumentException("A sample holds from 0 to " + MAX_SAMPLE_ROWS + " rows");
        }
        if (maxConnections < 1) {
            throw new IllegalArgumentException("A scan needs at least one connection");
        }
        maskedColumns = Set.copyOf(maskedColumns);
    }

    /** Options for a table that is not partitioned. */
    public ScanOptions(
            String database, int sampleRows, Set<String> maskedColumns, int maxConnections, @Nullable ZoneId zone) {
        this(database, sampleRows, maskedColumns, maxConnections, zone, LateDataOptions.DEFAULT, null);
    }

    /** Keeps the checks of a partitioned table to one partition. */
    public ScanOptions withPartition(@Nullable PartitionScope other) {
        return new ScanOptions(database, sampleRows, maskedColumns, maxConnections, zone, lateData, other);
    }

    public ScanOptions withLateData(LateDataOptions other) {
        return new ScanOptions(database, sampleRows, maskedColumns, maxConnections, zone, other, partition);
    }

    public ScanOptions withDatabase(String other) {
        return new ScanOptions(other, sampleRows, maskedColumns, maxConnections, zone, lateData, partition);
    }

    public ScanOptions withSampleRows(int other) {
        return new ScanOptions(database, other, maskedColumns, maxConnections, zone, lateData, partition);
    }

    public ScanOptions withMaskedColumns(Collection<String> other) {
        return new ScanOptions(database, sampleRows, Set.copyOf(other), maxConnections, zone, lateData, partition);
    }

    public ScanOptions withMaxConnections(int other) {
        return new ScanOptions(database, sampleRows, maskedColumns, other, zone, lateData, partition);
    }

    public ScanOptions withZone(ZoneId other) {
        return new ScanOptions(database, sampleRows, maskedColumns, maxConnections, other, lateData, partition);
    }
}
