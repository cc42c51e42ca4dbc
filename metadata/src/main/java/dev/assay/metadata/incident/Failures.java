package dev.assay.metadata.incident;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads again the results that incidents stand on. */
@ApplicationScoped
public class Failures {
    /** For each of these results, all results of its task. */
    public Uni<Map<Long, List<ResultRow>>> withSiblings(Collection<Long> resultIds) {
        if (resultIds.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return Sql.select(
                        Object[].class,
                        "select own.id, r from ResultRow own join ResultRow r on r.checkId = own.checkId"
                                + " and r.executionDate = own.executionDate and r.taskId = own.taskId"
                                + " and r.isCurrent = own.isCurrent where own.id in (?1)",
                        resultIds)
                .map(rows -> rows.stream()
                        .collect(groupingBy(
                                row -> (Long) row[0], Collectors.mapping(row -> (ResultRow) row[1], toList()))));
    }
}
