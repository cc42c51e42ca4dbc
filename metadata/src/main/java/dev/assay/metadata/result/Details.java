package dev.assay.metadata.result;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Values;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Sample;
import dev.assay.v1.TaskSample;
import io.smallrye.mutiny.Uni;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the bulky parts of results. SQL that several results of a run share is stored once, beside them. */
final class Details {
    private static final String INSERT = "INSERT INTO result_detail (result_id, statement_id, detail)";

    private Details() {}

    static Uni<Void> insert(List<Checkpoint.NewResult> results) {
        Map<RunSql, Long> uses =
                results.stream().collect(Collectors.groupingBy(RunSql::of, LinkedHashMap::new, Collectors.counting()));
        List<RunSql> shared = uses.entrySet().stream()
                .filter(use -> use.getValue() > 1 && !use.getKey().sql().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        return Bulk.insertForIds(
                        "INSERT INTO run_statement (run_id, sql_text)",
                        shared.stream()
                                .map(statement -> Values.of(statement.runId(), statement.sql()))
                                .toList())
                .map(ids -> IntStream.range(0, ids.size()).boxed().collect(Collectors.toMap(shared::get, ids::get)))
                .chain(ids -> Bulk.insert(
                        INSERT,
                        results.stream()
                                .map(result -> row(result, ids.get(RunSql.of(result))))
                                .toList(),
                        ""));
    }

    static Uni<Void> addSamples(Map<Long, List<TaskSample>> samplesByRun) {
        Map<Place, Sample> samples = new HashMap<>();
        samplesByRun.forEach((runId, ofRun) -> ofRun.forEach(sample -> samples.put(
                new Place(runId, sample.getTaskId(), ResultRow.storedSegment(sample.getSegment())),
                sample.getSample())));
        return Bulk.select(
                        "SELECT id, run_id, task_id, segment FROM result FORCE INDEX (task_id) WHERE task_id IN :ids",
                        samples.keySet().stream().map(Place::taskId).toList(),
                        row -> Map.entry(row.nextLong(), new Place(row.nextLong(), row.nextLong(), row.nextText())))
                .map(results -> results.stream()
                        .filter(result -> samples.containsKey(result.getValue()))
                        .collect(Collectors.toMap(Map.Entry::getKey, result -> samples.get(result.getValue()))))
                .chain(byResult -> Bulk.select(
                        "SELECT result_id, detail FROM result_detail WHERE result_id IN :ids",
                        byResult.keySet(),
                        row -> {
                            long id = row.nextLong();
                            ResultDetail detail = Messages.read(ResultDetail.parser(), row.nextBytes());
                            return Values.of(
                                    id,
                                    null,
                                    detail.toBuilder()
                                            .setSample(byResult.get(id))
                                            .build()
                                            .toByteArray());
                        }))
                .chain(rows -> Bulk.insert(INSERT, rows, "ON DUPLICATE KEY UPDATE detail = VALUES(detail)"));
    }

    private static Values row(Checkpoint.NewResult result, @Nullable Long statementId) {
        ResultDetail.Builder detail = result.detail().toBuilder().clearCheckYml();
        return Values.of(
                result.row().id,
                statementId,
                (statementId == null ? detail : detail.clearSql()).build().toByteArray());
    }

    private record RunSql(long runId, String sql) {
        static RunSql of(Checkpoint.NewResult result) {
            return new RunSql(result.row().runId, result.detail().getSql());
        }
    }

    private record Place(long runId, long taskId, String segment) {}
}
