package dev.assay.metadata.catalog;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.series.HolidaysRow;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads many datasets at once, each with its checks and holidays. The session forgets the rows that it returns. */
@ApplicationScoped
public class ConfiguredDatasets {
    private static final int PAGE_DATASETS = 500;
    private static final long PAGE_CHARACTERS = 1 << 20;

    /** A dataset with all its checks, built-in and external ones too. */
    public record Configured(DatasetRow row, List<CheckRow> checks, List<String> holidays) {}

    /**
     * The next datasets by name that anyone has touched. The page is empty only at the end.
     *
     * @param sourceNames empty for all
     */
    public Uni<List<Configured>> after(String datasetName, List<String> sourceNames) {
        return new Filter()
                .when(true, "datasetName > ?", datasetName)
                .when(
                        !sourceNames.isEmpty(),
                        "dataSourceId in (select s.id from DataSourceRow s where s.name in ?)",
                        sourceNames)
                .when(true, """
                        (isActive or revision > ? or exists (select 1 from CheckRow c where c.datasetId = d.id)
                        or exists (select 1 from HolidaysRow h where h.datasetId = d.id))""", DatasetStore.FIRST_REVISION)
                .page(DatasetRow.class, "from DatasetRow d", "datasetName", 0, PAGE_DATASETS)
                .chain(ConfiguredDatasets::thatFit)
                .chain(ConfiguredDatasets::complete);
    }

    /** Those of the names that exist. */
    public Uni<List<Configured>> named(Collection<String> datasetNames) {
        return Sql.select(DatasetRow.class, "from DatasetRow where datasetName in ?1", datasetNames)
                .chain(ConfiguredDatasets::complete);
    }

    /** The ids of the checks that an import from dbt made, and whose removal is left to the next one. */
    public Uni<Set<Long>> checksOfDbt() {
        return Sql.selectNative(
                        Long.class,
                        "SELECT c.id FROM dbt_test t JOIN dataset_check c"
                                + " ON c.dataset_id = t.dataset_id AND c.check_name = t.check_name")
                .map(Set::copyOf);
    }

    private static Uni<List<DatasetRow>> thatFit(List<DatasetRow> rows) {
        return Sql.select(Object[].class, """
                        select datasetId, sum(length(checkYml) + length(checkName) + length(cast(alertList as String)))
                        from CheckRow where datasetId in ?1 group by datasetId""", ids(rows)).map(found -> {
            Map<Object, Long> sizes =
                    found.stream().collect(Collectors.toMap(row -> row[0], row -> ((Number) row[1]).longValue()));
            int count = 0;
            long characters = 0;
            for (DatasetRow row : rows) {
                characters += sizes.getOrDefault(row.id, 0L);
                if (count > 0 && characters > PAGE_CHARACTERS) {
                    break;
                }
                count++;
            }
            return rows.subList(0, count);
        });
    }

    private static Uni<List<Configured>> complete(List<DatasetRow> rows) {
        return Sql.select(CheckRow.class, "from CheckRow where datasetId in ?1", ids(rows))
                .chain(checks -> Sql.select(HolidaysRow.class, "from HolidaysRow where datasetId in ?1", ids(rows))
                        .map(holidays -> join(rows, checks, holidays)))
                .call(Sql::flushAndForget);
    }

    private static List<Configured> join(List<DatasetRow> rows, List<CheckRow> checks, List<HolidaysRow> holidays) {
        Map<Long, List<CheckRow>> checksOf = checks.stream().collect(Collectors.groupingBy(check -> check.datasetId));
        Map<Long, List<String>> holidaysOf =
                holidays.stream().collect(Collectors.toMap(row -> row.datasetId, row -> row.dates));
        return rows.stream()
                .map(row -> new Configured(
                        row, checksOf.getOrDefault(row.id, List.of()), holidaysOf.getOrDefault(row.id, List.of())))
                .toList();
    }

    private static List<Long> ids(List<DatasetRow> rows) {
        return rows.stream().map(row -> row.id).toList();
    }
}
