package dev.assay.master.check;

import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Texts;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.v1.Check;
import dev.assay.v1.Dimension;
import dev.assay.v1.Problem;
import java.util.List;
import java.util.Set;

/**
 * A check as a user gave it, with its defaults filled in.
 *
 * @param settings only what a user may set; the dimension is unspecified if it is the derived one
 */
record CheckForm(Check settings, CheckInspector.Findings findings) {
    private static final int MAX_NAME = 255;
    private static final int MAX_OWNER = 128;
    private static final int MAX_WEIGHT = 100;

    static CheckForm checked(Check given, DatasetRow dataset, Set<String> channelNames, Problems problems) {
        CheckInspector.Findings findings = CheckInspector.inspect(given.getCheckYml(), dataset);
        if (given.getCheckYml().isBlank()) {
            problems.add("check_yml", Problem.Reason.REQUIRED, "is required");
        } else {
            findings.problems().forEach(problems::add);
        }
        Check settings = Check.newBuilder()
                .setCheckName(
                        given.getCheckName().isBlank()
                                ? Texts.cut(findings.name().strip(), MAX_NAME)
                                : given.getCheckName().strip())
                .setCheckYml(given.getCheckYml())
                .setWeight(given.getWeight() == 0 ? 1 : given.getWeight())
                .setOwner(given.getOwner().strip())
                .addAllAlertList(AlertLists.checked(given.getAlertListList(), channelNames, problems))
                .setDimensionValue(given.getDimension() == findings.dimension() ? 0 : given.getDimensionValue())
                .build();
        problems.maxLength("check_name", settings.getCheckName(), MAX_NAME);
        if (settings.getCheckName().equals(PartitionStore.ARRIVAL_CHECK)) {
            problems.add("check_name", Problem.Reason.INVALID, "is the name of a check that sweeps keep by themselves");
        }
        problems.range("weight", settings.getWeight(), 1, MAX_WEIGHT);
        problems.maxLength("owner", settings.getOwner(), MAX_OWNER);
        if (settings.getDimension() == Dimension.UNRECOGNIZED) {
            problems.add(
                    "dimension", Problem.Reason.INVALID, "must be completeness, accuracy, consistency or timeliness");
        }
        return new CheckForm(settings, findings);
    }

    void copyTo(CheckRow row) {
        row.checkName = settings.getCheckName();
        row.checkYml = settings.getCheckYml();
        row.weight = settings.getWeight();
        row.owner = settings.getOwner();
        row.alertList = List.copyOf(settings.getAlertListList());
        row.isDimensionDerived = settings.getDimension() == Dimension.DIMENSION_UNSPECIFIED;
        row.dimension = row.isDimensionDerived ? findings.dimension() : settings.getDimension();
        row.otherSourceNames = findings.otherSourceNames();
    }
}
