package dev.assay.master.check;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.v1.Dimension;
import dev.assay.v1.Problem;
import java.util.List;
import java.util.stream.Stream;

/** What the engine can tell of a {@code check_yml} before it runs, in the API's terms. */
public final class CheckInspector {
    private static final String FIELD = "check_yml";

    private CheckInspector() {}

    public static Findings inspect(String checkYml, DatasetRow dataset) {
        StoredCheck.Inspection inspection = StoredCheck.inspect(checkYml, dataset.dbName, dataset.tableName);
        return findings(
                inspection,
                inspection.columns().stream()
                        .filter(column -> dataset.columnList.stream()
                                .noneMatch(known -> column.resembles(Identifier.exact(known.getName()))))
                        .map(Identifier::name)
                        .distinct()
                        .map(name -> Problems.problem(
                                FIELD,
                                Problem.Reason.UNKNOWN_COLUMN,
                                Datasets.noSuchColumn(dataset, name),
                                "name",
                                name))
                        .toList());
    }

    /** For a check that has no dataset yet. */
    public static Findings inspect(String checkYml) {
        return findings(StoredCheck.inspect(checkYml), List.of());
    }

    public static Problem problem(String field, dev.assay.engine.yaml.Problem found) {
        return Problems.problem(field, Problem.Reason.INVALID_SODACL, found.message()).toBuilder()
                .setLine(found.location().line())
                .setColumn(found.location().column())
                .build();
    }

    private static Findings findings(StoredCheck.Inspection inspection, List<Problem> unknownColumns) {
        return new Findings(
                inspection.errors().stream().map(error -> problem(FIELD, error)).toList(),
                Stream.concat(
                                inspection.warnings().stream().map(warning -> problem(FIELD, warning)),
                                unknownColumns.stream())
                        .toList(),
                inspection.name(),
                Dimension.valueOf(inspection.dimension().name()),
                inspection.otherSources());
    }

    /** If there are {@code problems}, only they and the {@code warnings} mean anything. */
    public record Findings(
            List<Problem> problems,
            List<Problem> warnings,
            String name,
            Dimension dimension,
            List<String> otherSourceNames) {}
}
