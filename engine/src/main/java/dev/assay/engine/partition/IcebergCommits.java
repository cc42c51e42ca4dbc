package dev.assay.engine.partition;

import dev.assay.engine.partition.IcebergMetadata.Manifest;
import dev.assay.engine.partition.IcebergMetadata.Snapshot;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the commits since some snapshot may have done.
 *
 * @param onlyCompactions whether they changed no row at all
 * @param rewrites the manifests through which rows may have changed while their partition's record count did not
 */
record IcebergCommits(boolean onlyCompactions, Set<String> rewrites) {
    /** Empty if the way back is lost: snapshots have expired, or the table was rolled back or made anew. */
    static Optional<IcebergCommits> since(String snapshot, IcebergMetadata table) {
        Map<String, Snapshot> commits = new HashMap<>();
        for (String id = table.current(); !id.equals(snapshot); ) {
            Snapshot commit = table.snapshots().get(id);
            if (commit == null || commits.put(id, commit) != null) {
                return Optional.empty();
            }
            id = commit.parent();
        }
        boolean onlyCompactions = commits.values().stream().allMatch(Snapshot::isCompaction);
        // An append raises the count of each partition that it reaches, unless another commit lowers it.
        boolean countsTell = commits.values().stream()
                .allMatch(commit -> commit.isAppend() || (commit.isCompaction() && commit.rowsDropped() == 0));
        return Optional.of(new IcebergCommits(
                onlyCompactions, onlyCompactions || countsTell ? Set.of() : rewrites(commits, table)));
    }

    private static Set<String> rewrites(Map<String, Snapshot> commits, IcebergMetadata table) {
        Map<String, Long> listed = table.manifests().stream()
                .collect(Collectors.groupingBy(Manifest::snapshot, Collectors.summingLong(Manifest::addedFiles)));
        Collection<Snapshot> all = commits.values();
        // A later commit can fold a manifest into one of its own, which then stands for files that it did not add.
        boolean folded = all.stream()
                .anyMatch(commit ->
                        !commit.isCompaction() && listed.getOrDefault(commit.id(), 0L) != commit.addedFiles());
        boolean countsFell = all.stream()
                .anyMatch(commit -> commit.isCompaction() ? commit.rowsDropped() != 0 : commit.removedFiles() > 0);
        return table.manifests().stream()
                .filter(manifest -> {
                    Snapshot commit = commits.get(manifest.snapshot());
                    return commit != null
                            && (folded
                                    || (manifest.addedFiles() > 0
                                            && !commit.isCompaction()
                                            && (countsFell || !commit.isAppend())));
                })
                .map(Manifest::path)
                .collect(Collectors.toUnmodifiableSet());
    }
}
