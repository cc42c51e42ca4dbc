package dev.assay.master.alerting;

import static dev.assay.metadata.result.ResultStates.FAILING;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.v1.AlertMatch;
import dev.assay.v1.Dimension;
import dev.assay.v1.Problem;
import java.util.List;

/** Checks which failures a rule is for. A name that nothing has would make the rule silent, so it is refused. */
final class MatchForm {
    private static final int MAX_ENTRIES = 100;
    private static final int MAX_LENGTH = 600;
    private static final int MAX_WEIGHT = 100;

    private MatchForm() {}

    static AlertMatch checked(AlertMatch given, List<String> sourceNames, Problems problems) {
        AlertMatch match = AlertMatch.newBuilder()
                .addAllSources(names("sources", given.getSourcesList(), problems))
                .addAllDatasets(names("datasets", given.getDatasetsList(), problems).stream()
                        .map(name -> DatasetName.parse(name)
                                .map(DatasetName::toString)
                                .orElse(name))
                        .toList())
                .addAllOwners(names("owners", given.getOwnersList(), problems))
                .addAllDimensionsValue(
                        given.getDimensionsValueList().stream().distinct().toList())
                .addAllStatesValue(
                        given.getStatesValueList().stream().distinct().toList())
                .setMinWeight(given.getMinWeight())
                .setMaxWeight(given.getMaxWeight())
                .build();
        for (int index = 0; index < match.getSourcesCount(); index++) {
            requireSource("sources[" + index + "]", match.getSources(index), sourceNames, problems);
        }
        for (int index = 0; index < match.getDatasetsCount(); index++) {
            checkDataset("datasets[" + index + "]", match.getDatasets(index), match, sourceNames, problems);
        }
        if (!FAILING.containsAll(match.getStatesList())) {
            problems.add("states", Problem.Reason.INVALID, "may hold warn, fail and error; a recovery is always told");
        }
        if (match.getDimensionsList().contains(Dimension.DIMENSION_UNSPECIFIED)
                || match.getDimensionsList().contains(Dimension.UNRECOGNIZED)) {
            problems.add(
                    "dimensions",
                    Problem.Reason.INVALID,
                    "may hold completeness, accuracy, consistency and timeliness");
        }
        problems.range("min_weight", match.getMinWeight(), 0, MAX_WEIGHT);
        problems.range("max_weight", match.getMaxWeight(), 0, MAX_WEIGHT);
        if (match.getMaxWeight() > 0 && match.getMaxWeight() < match.getMinWeight()) {
            problems.add("max_weight", Problem.Reason.INVALID, "is below min_weight, so no check would match");
        }
        return match;
    }

    static boolean isPattern(String name) {
        return name.contains("*");
    }

    private static List<String> names(String field, List<String> typed, Problems problems) {
        if (!problems.maxCount(field, typed, MAX_ENTRIES)) {
            return List.of();
        }
        for (int index = 0; index < typed.size(); index++) {
            problems.required(field + "[" + index + "]", typed.get(index), MAX_LENGTH);
        }
        return typed.stream().map(String::strip).toList();
    }

    private static void checkDataset(
            String field, String name, AlertMatch match, List<String> sourceNames, Problems problems) {
        String source = name.split("\\.", -1)[0];
        if (name.isEmpty() || isPattern(source)) {
            return;
        }
        if (!isPattern(name) && Datasets.checkedName(field, name, problems).isEmpty()) {
            return;
        }
        requireSource(field, source, sourceNames, problems);
        List<String> sources = match.getSourcesList();
        if (!sources.isEmpty() && sources.stream().noneMatch(MatchForm::isPattern) && !sources.contains(source)) {
            problems.add(field, Problem.Reason.INVALID, "is in none of the rule's sources, so it would never match");
        }
    }

    private static void requireSource(String field, String name, List<String> sourceNames, Problems problems) {
        if (!name.isEmpty() && !isPattern(name) && !sourceNames.contains(name)) {
            problems.add(
                    field,
                    Problem.Reason.NOT_FOUND,
                    "there is no data source " + Hints.quote(name) + Hints.didYouMean(name, sourceNames),
                    "name",
                    name);
        }
    }
}
