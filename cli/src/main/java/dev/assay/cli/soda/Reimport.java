package dev.assay.cli.soda;

import dev.assay.cli.CommandFailure;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays an import over what is stored. Soda's files say nothing of schedules, owners or alerts, so those stay. */
final class Reimport {
    private Reimport() {}

    /** Datasets and checks keep their positions. */
    static ApplyRequest over(ApplyRequest stored, ApplyRequest imported) {
        Map<String, DataSource> sources = byName(stored.getDataSourcesList(), DataSource::getName);
        Map<String, AppliedDataset> datasets = byName(stored.getDatasetsList(), Reimport::nameOf);
        ApplyRequest.Builder merged = ApplyRequest.newBuilder();
        for (DataSource source : imported.getDataSourcesList()) {
            DataSource old = sources.get(source.getName());
            (old == null ? Optional.of(source) : widened(old, source)).ifPresent(merged::addDataSources);
        }
        for (AppliedDataset dataset : imported.getDatasetsList()) {
            AppliedDataset old = datasets.get(nameOf(dataset));
            merged.addDatasets(old == null ? dataset : over(old, dataset));
        }
        return merged.build();
    }

    private static AppliedDataset over(AppliedDataset stored, AppliedDataset imported) {
        Map<String, Check> checks = byName(stored.getChecksList(), Check::getCheckName);
        Set<String> masked = new LinkedHashSet<>(stored.getDataset().getMaskedColumnsList());
        masked.addAll(imported.getDataset().getMaskedColumnsList());
        AppliedDataset.Builder merged = stored.toBuilder().clearAllowMissing().clearChecks();
        merged.getDatasetBuilder().clearMaskedColumns().addAllMaskedColumns(masked);
        for (Check check : imported.getChecksList()) {
            merged.addChecks(
                    checks.getOrDefault(check.getCheckName(), check).toBuilder().setCheckYml(check.getCheckYml()));
        }
        return merged.build();
    }

    /** Empty if the stored source scans all that the import needs, so that an editor can import into it. */
    private static Optional<DataSource> widened(DataSource stored, DataSource imported) {
        if (!address(stored).equalsIgnoreCase(address(imported))) {
            throw new CommandFailure("the data source " + stored.getName() + " exists with another address: "
                    + address(stored) + ", not " + address(imported)
                    + ". Change or rename one of the two, or edit what --print gives");
        }
        List<String> needed = dbs(imported);
        Set<String> scanned = new LinkedHashSet<>(dbs(stored));
        boolean hasAll = scanned.isEmpty() || scanned.containsAll(needed);
        if (hasAll) {
            return Optional.empty();
        }
        scanned.addAll(needed);
        return Optional.of(stored.toBuilder()
                .clearDbName()
                .clearIncludeDbList()
                .addAllIncludeDbList(scanned)
                .build());
    }

    private static List<String> dbs(DataSource source) {
        return source.getDbName().isEmpty() ? source.getIncludeDbListList() : List.of(source.getDbName());
    }

    private static String address(DataSource source) {
        return source.getHost() + ":" + source.getPort()
                + (source.getCatalog().isEmpty() ? "" : "/" + source.getCatalog());
    }

    private static String nameOf(AppliedDataset dataset) {
        return dataset.getDataset().getDatasetName();
    }

    private static <T> Map<String, T> byName(List<T> records, Function<T, String> name) {
        return records.stream().collect(Collectors.toMap(name, Function.identity()));
    }
}
