package dev.assay.metadata.result;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** Changes to the weight that passed and the weight that was judged, by UTC day and dimension. */
public final class DailyScores {
    private static final int SHARDS = 16;

    // In one order in every transaction, so that two cannot deadlock.
    private final Map<Key, Weights> changes =
            new TreeMap<>(Comparator.comparing(Key::day).thenComparing(Key::dimension));

    /** Takes the current results of checks that are about to be deleted out of the sums. */
    public static Uni<Void> withdraw(List<Long> checkIds) {
        DailyScores scores = new DailyScores();
        return Bulk.select("""
                        SELECT DATEDIFF(execution_date, '1970-01-01') AS day, dimension,
                          -SUM(IF(state = 'PASS', weight, 0)), -SUM(weight)
                        FROM result WHERE check_id IN :ids AND is_current AND state <> 'SKIPPED'
                        GROUP BY day, dimension""", checkIds, scores::merge).chain(scores::write);
    }

    public void add(ResultRow result) {
        change(result, result.weight);
    }

    public void subtract(ResultRow result) {
        change(result, -result.weight);
    }

    /** Only the sum of a day's shards means anything, so any will do. */
    public Uni<Void> write() {
        int shard = ThreadLocalRandom.current().nextInt(SHARDS);
        List<Values> rows = new ArrayList<>();
        changes.forEach((key, weights) ->
                rows.add(Values.of(key.day().toString(), key.dimension(), shard, weights.passed(), weights.total())));
        return Bulk.insert(
                "INSERT INTO daily_score (day, dimension, shard, passed_weight, total_weight)",
                rows,
                "ON DUPLICATE KEY UPDATE passed_weight = passed_weight + VALUES(passed_weight), total_weight = total_weight + VALUES(total_weight)");
    }

    private void change(ResultRow result, int weight) {
        if (result.state != Result.State.SKIPPED) {
            changes.merge(
                    new Key(LocalDate.ofInstant(result.executionDate, ZoneOffset.UTC), result.dimension),
                    new Weights(result.state == Result.State.PASS ? weight : 0, weight),
                    Weights::plus);
        }
    }

    private Weights merge(Columns row) {
        return changes.merge(
                new Key(LocalDate.ofEpochDay(row.nextLong()), Dimension.valueOf(row.nextText())),
                new Weights(row.nextLong(), row.nextLong()),
                Weights::plus);
    }

    private record Key(LocalDate day, Dimension dimension) {}

    private record Weights(long passed, long total) {
        Weights plus(Weights other) {
            return new Weights(passed + other.passed, total + other.total);
        }
    }
}
