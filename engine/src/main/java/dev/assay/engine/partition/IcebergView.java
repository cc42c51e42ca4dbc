package dev.assay.engine.partition;

import dev.assay.engine.partition.IcebergMetadata.Manifest;
import dev.assay.engine.partition.IcebergMetadata.Slice;
import dev.assay.engine.partition.IcebergMetadata.Snapshot;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table's metadata, seen by a dataset's partitions. One of those may overlap several of the table's, as a
 * day in Shanghai does two days in UTC. A partition's mark is the snapshot, its record count, and a digest of the
 * manifests that may list its files.
 */
final class IcebergView {
    private static final String SEPARATOR = ":";

    private final IcebergMetadata table;
    private final IcebergField field;
    private final Map<Span, List<Slice>> slices = new HashMap<>();
    private final Map<Span, List<Manifest>> manifests = new HashMap<>();
    private final Map<String, Optional<IcebergCommits>> commits = new HashMap<>();

    IcebergView(IcebergMetadata table, IcebergField field, PartitionColumn column, Collection<Span> partitions) {
        this.table = table;
        this.field = field;
        NavigableSet<Span> sorted = new TreeSet<>(partitions);
        boolean evolved = table.hasEvolved();
        for (Slice slice : table.slices()) {
            Optional<Span> first = column.partitionOf(slice.firstKey());
            Optional<Span> last = column.partitionOf(slice.lastKey());
            Collection<Span> overlapped = slice.value() == null && evolved ? sorted : List.of();
            if (first.isPresent() && last.isPresent()) {
                overlapped = sorted.subSet(first.get(), true, last.get(), true);
            }
            overlapped.forEach(span ->
                    slices.computeIfAbsent(span, any -> new ArrayList<>()).add(slice));
        }
    }

    /** Whether a mark was made at this snapshot, which needs no metadata to tell. */
    static boolean isOf(String mark, String snapshot) {
        return mark.startsWith(snapshot + SEPARATOR);
    }

    boolean hasFiles(Span partition) {
        return slices.containsKey(partition);
    }

    String mark(Span partition) {
        String paths =
                manifests(partition).stream().map(Manifest::path).sorted().collect(Collectors.joining("\n"));
        long records = slices.getOrDefault(partition, List.of()).stream()
                .mapToLong(Slice::records)
                .sum();
        return table.current()
                + SEPARATOR
                + records
                + SEPARATOR
                + UUID.nameUUIDFromBytes(paths.getBytes(StandardCharsets.UTF_8));
    }

    /** Whether the partition surely has the rows that it had when it got this mark. */
    boolean isUnchanged(Span partition, String mark) {
        String[] then = mark.split(SEPARATOR, -1);
        String[] now = mark(partition).split(SEPARATOR, -1);
        if (then.length != now.length) {
            return false;
        }
        boolean sameRecords = then[1].equals(now[1]);
        if (sameRecords && then[2].equals(now[2])) {
            return true;
        }
        return commits.computeIfAbsent(then[0], snapshot -> IcebergCommits.since(snapshot, table))
                .filter(since -> since.onlyCompactions()
                        || (sameRecords
                                && manifests(partition).stream()
                                        .noneMatch(manifest -> since.rewrites().contains(manifest.path()))))
                .isPresent();
    }

    /** When the last commit that may have changed the partition was made, if it has not expired. */
    @Nullable
    Instant lastWrite(Span partition) {
        return manifests(partition).stream()
                .map(manifest -> table.snapshots().get(manifest.snapshot()))
                .filter(Objects::nonNull)
                .max(Comparator.comparing((Snapshot commit) -> !commit.isCompaction())
                        .thenComparing(Snapshot::committed))
                .map(Snapshot::committed)
                .orElse(null);
    }

    private List<Manifest> manifests(Span partition) {
        return manifests.computeIfAbsent(partition, any -> {
            List<Slice> own = slices.getOrDefault(partition, List.of());
            return table.manifests().stream()
                    .filter(manifest -> own.stream().anyMatch(slice -> mayList(manifest, slice)))
                    .toList();
        });
    }

    private boolean mayList(Manifest manifest, Slice slice) {
        String value = slice.value();
        if (!manifest.bounded() || value == null) {
            return true;
        }
        String lower = manifest.lower();
        String upper = manifest.upper();
        // Trino spells the bounds of a manifest that has only NULL as that word.
        boolean onlyNull = lower == null || upper == null || (lower.equals("null") && upper.equals("null"));
        return !onlyNull && field.isWithin(value, Objects.requireNonNull(lower), Objects.requireNonNull(upper));
    }
}
