package dev.assay.cli.dbt;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.assay.cli.apply.AssayText;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.DbtTest;
import dev.assay.v1.ImportDbtProjectRequest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A project's checks as an {@code assay.yml}. It repeats the stored settings, which applying it would else reset. */
final class ChecksFile {
    private ChecksFile() {}

    static String write(ImportDbtProjectRequest project, ApplyRequest stored) {
        Map<String, AppliedDataset> datasets = stored.getDatasetsList().stream()
                .collect(toMap(applied -> applied.getDataset().getDatasetName(), Function.identity()));
        ApplyRequest.Builder file = ApplyRequest.newBuilder();
        project.getTestsList().stream()
                .filter(test -> !test.getCheckYml().isEmpty())
                .collect(groupingBy(DbtTest::getDatasetName, TreeMap::new, toList()))
                .forEach((name, tests) -> {
                    AppliedDataset fresh = AppliedDataset.newBuilder()
                            .setDataset(Dataset.newBuilder().setDatasetName(name))
                            .build();
                    file.addDatasets(withChecks(datasets.getOrDefault(name, fresh), tests, project.getAlertListList()));
                });
        return AssayText.write(file.build(), Map.of());
    }

    private static AppliedDataset withChecks(AppliedDataset stored, List<DbtTest> tests, List<String> addedAlerts) {
        Map<String, Check> checks =
                stored.getChecksList().stream().collect(toMap(Check::getCheckName, Function.identity()));
        AppliedDataset.Builder dataset = stored.toBuilder().clearChecks();
        for (DbtTest test : tests) {
            Check old = checks.getOrDefault(
                    test.getCheckName(),
                    Check.newBuilder().setDimension(test.getDimension()).build());
            dataset.addChecks(old.toBuilder()
                    .setCheckName(test.getCheckName())
                    .setCheckYml(test.getCheckYml())
                    .setOwner(Owner.first(test.getOwner(), old.getOwner()))
                    .addAllAlertList(addedAlerts.stream()
                            .filter(added -> !old.getAlertListList().contains(added))
                            .toList()));
        }
        return dataset.build();
    }
}
