package dev.assay.worker.lease;

import static java.util.Objects.requireNonNull;

import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskOutcome;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fused checks all name the same statement, which can be long, so a report carries it once. */
final class SharedSql {
    private SharedSql() {}

    static ReportRequest pack(ReportRequest report) {
        Map<String, Integer> indexes = new LinkedHashMap<>();
        ReportRequest.Builder packed = report.toBuilder();
        for (TaskOutcome.Builder outcome : packed.getTaskOutcomesBuilderList()) {
            for (Result.Builder result : outcome.getResultsBuilderList()) {
                indexes.putIfAbsent(result.getDetail().getSql(), indexes.size());
                outcome.addStatementIndexes(
                        requireNonNull(indexes.get(result.getDetail().getSql())));
                result.getDetailBuilder().clearSql();
            }
        }
        return packed.addAllStatements(indexes.keySet()).build();
    }
}
