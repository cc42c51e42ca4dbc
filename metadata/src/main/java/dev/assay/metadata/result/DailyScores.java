package dev.assay.metadata.result;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Changes to the weight that passed and the weight that was judged on one day, by dimension. */
final class DailyScores {
    private static final int SHARDS = 16;

    private final Map<Dimension, Weights> changes = new EnumMap<>(Dimension.class);

    void add(ResultRow result) {
        change(result, result.weight);
    }

    void subtract(ResultRow result) {
        change(result, -result.weight);
    }

    Uni<Void> write(RunRow run) {
        String day = LocalDate.ofInstant(run.executionDate, ZoneOffset.UTC).toString();
        List<List<Object>> rows = new ArrayList<>();
        changes.forEach((dimension, weights) ->
                rows.add(List.of(day, dimension.name(), run.datasetId % SHARDS, weights.passed(), weights.total())));
        return Sql.insertAll(
                "INSERT INTO daily_score (day, dimension, shard, passed_weight, total_weight)",
                rows,
                "ON DUPLICATE KEY UPDATE passed_weight = passed_weight + VALUES(passed_weight), total_weight = total_weight + VALUES(total_weight)");
    }

    private void change(ResultRow result, int weight) {
        if (result.state != Result.State.SKIPPED) {
            changes.merge(
                    result.dimension,
                    new Weights(result.state == Result.State.PASS ? weight : 0, weight),
                    Weights::plus);
        }
    }

    private record Weights(long passed, long total) {
        Weights plus(Weights other) {
            return new Weights(passed + other.passed, total + other.total);
        }
    }
}
