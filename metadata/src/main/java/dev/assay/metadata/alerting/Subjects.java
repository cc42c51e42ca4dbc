package dev.assay.metadata.alerting;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Dimension;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads checks as {@link Subject}s. */
@ApplicationScoped
public class Subjects {
    /** By id, in its order, without those that have been deleted. */
    public Uni<Map<Long, Subject>> of(Collection<Long> checkIds) {
        return Steps.map(
                        Batches.ofIds(List.copyOf(checkIds)),
                        batch -> Sql.select(
                                Object[].class,
                                "select c.id, d.id, d.dataSourceId, c.checkName, d.datasetName, c.owner,"
                                        + " c.dimension, c.weight, c.alertList, c.otherSourceNames"
                                        + " from CheckRow c join DatasetRow d on d.id = c.datasetId where c.id in (?1)",
                                batch))
                .map(batches -> batches.stream()
                        .flatMap(List::stream)
                        .map(Subjects::read)
                        .collect(toMap(Subject::checkId, subject -> subject, (first, repeat) -> first, TreeMap::new)));
    }

    private static Subject read(Object[] row) {
        return new Subject(
                (Long) row[0],
                (Long) row[1],
                (Long) row[2],
                (String) row[3],
                (String) row[4],
                (String) row[5],
                (Dimension) row[6],
                (Integer) row[7],
                ((List<?>) row[8]).stream().map(String.class::cast).toList(),
                !((List<?>) row[9]).isEmpty());
    }
}
