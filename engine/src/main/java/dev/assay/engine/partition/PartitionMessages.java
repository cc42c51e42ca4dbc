package dev.assay.engine.partition;

import com.google.protobuf.Timestamp;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Partitioning;
import dev.assay.v1.StrayRows;
import dev.assay.v1.Sweep;
import dev.assay.v1.SweepJob;
import dev.assay.v1.SweepOutput;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Partitions between the engine and the protos, for the master and the worker alike. */
public final class PartitionMessages {
    private PartitionMessages() {}

    /** The layout of a dataset that has a partitioning. */
    public static Layout layout(dev.assay.v1.Dataset dataset) {
        Partitioning partitioning = dataset.getPartitioning();
        Grid grid = grid(partitioning, dataset.getTimeZone());
        return new Layout(
                dataset.getDbName(),
                dataset.getTableName(),
                partitioning.getColumn(),
                grid,
                partitioning.getFormat(),
                partitioning.getColumnTimeZone().isEmpty() ? grid.zone() : ZoneId.of(partitioning.getColumnTimeZone()),
                partitioning.getUpdatedAtColumn());
    }

    public static Grid grid(Partitioning partitioning, String zone) {
        return new Grid(
                partitioning.getGrain() == Partitioning.Grain.HOUR ? Grid.Grain.HOUR : Grid.Grain.DAY,
                ZoneId.of(zone.isEmpty() ? "UTC" : zone));
    }

    public static dev.assay.v1.Fingerprint write(Span partition, Fingerprint fingerprint) {
        dev.assay.v1.Fingerprint.Builder message = dev.assay.v1.Fingerprint.newBuilder()
                .setExecutionDate(timestamp(partition.start()))
                .setRowCount(fingerprint.rows())
                .setDigest(fingerprint.digest())
                .setMark(fingerprint.mark());
        Instant lastUpdated = fingerprint.lastUpdated();
        // A Timestamp, like the metadata database, holds only years of four digits.
        if (lastUpdated != null && lastUpdated.isAfter(Instant.EPOCH)) {
            message.setLastUpdatedAt(timestamp(lastUpdated));
        }
        return message.build();
    }

    public static Fingerprint read(dev.assay.v1.Fingerprint message) {
        return new Fingerprint(
                message.getRowCount(),
                message.hasLastUpdatedAt() ? instant(message.getLastUpdatedAt()) : null,
                message.getDigest(),
                message.getMark());
    }

    public static Map<Span, Fingerprint> read(List<dev.assay.v1.Fingerprint> messages, Grid grid) {
        Map<Span, Fingerprint> fingerprints = new TreeMap<>();
        messages.forEach(message -> fingerprints.put(grid.holding(instant(message.getExecutionDate())), read(message)));
        return fingerprints;
    }

    public static ChangeSignal.Question question(SweepJob job, Grid grid) {
        return new ChangeSignal.Question(
                job.getWantedList().stream()
                        .map(start -> grid.holding(instant(start)))
                        .toList(),
                read(job.getKnownList(), grid),
                job.getMark(),
                instant(job.getNow()));
    }

    public static SweepOutput output(ChangeSignal.Survey survey) {
        SweepOutput.Builder output = SweepOutput.newBuilder()
                .setMark(survey.mark())
                .setSignal(Sweep.Signal.valueOf(survey.kind().name()))
                .setWatchesOlder(survey.watchesOlder())
                .setStrayRows(StrayRows.newBuilder()
                        .setNullCount(survey.strays().nulls())
                        .setUnparseableCount(survey.strays().unparseable())
                        .setFutureCount(survey.strays().future()));
        survey.found().forEach((partition, fingerprint) -> output.addFingerprints(write(partition, fingerprint)));
        return output.build();
    }

    public static PartitionScope scope(CheckJob job) {
        Layout layout = layout(job.getDataset());
        return new PartitionScope(layout, layout.grid().holding(instant(job.getExecutionDate())));
    }

    private static Instant instant(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
    }

    private static Timestamp timestamp(Instant time) {
        return Timestamp.newBuilder()
                .setSeconds(time.getEpochSecond())
                .setNanos(time.getNano())
                .build();
    }
}
