package dev.assay.metadata.score;

import dev.assay.metadata.database.Sql;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/** Reads the sums behind the overview. None of them touches the history of results. */
@ApplicationScoped
public class ScoreReader {
    /** The checks of one group whose newest result has one state, which is unspecified if they never ran. */
    public record Share<G>(G group, Result.State state, int checks, long weight) {}

    /** One dimension's current results for the execution dates of one UTC day. */
    public record Day(LocalDate date, Dimension dimension, long passedWeight, long totalWeight) {}

    /** How many there are of each. */
    public record Inventory(int dataSources, int datasets, int activeDatasets, int activeDatasetsNotRun) {}

    /** Most checks pass, so those are counted as what is left of all, which an index gives without a join. */
    public Uni<List<Share<Dimension>>> byDimension() {
        return shares("""
                SELECT dimension, 'PASS' AS newest, COUNT(*), SUM(weight) FROM dataset_check GROUP BY dimension
                UNION ALL
                SELECT c.dimension, s.state, COUNT(*), SUM(c.weight)
                FROM check_status s STRAIGHT_JOIN dataset_check c ON c.id = s.check_id
                WHERE s.state IN ('WARN', 'FAIL', 'ERROR', 'SKIPPED') GROUP BY c.dimension, s.state
                UNION ALL
                SELECT c.dimension, 'STATE_UNSPECIFIED', COUNT(*), SUM(c.weight) FROM dataset_check c
                WHERE NOT EXISTS (SELECT 1 FROM check_status s WHERE s.check_id = c.id) GROUP BY c.dimension""", Dimension::valueOf)
                .map(shares -> shares.stream()
                        .map(share -> share.state() == Result.State.PASS ? lessTheOthers(share, shares) : share)
                        .filter(share -> share.checks() > 0)
                        .toList());
    }

    private static Share<Dimension> lessTheOthers(Share<Dimension> all, List<Share<Dimension>> shares) {
        List<Share<Dimension>> others = shares.stream()
                .filter(share -> share.group() == all.group() && share.state() != all.state())
                .toList();
        return new Share<>(
                all.group(),
                all.state(),
                all.checks() - others.stream().mapToInt(Share::checks).sum(),
                all.weight() - others.stream().mapToLong(Share::weight).sum());
    }

    /** The datasets with a check that is not passing: lowest score first, then most weight lost. */
    public Uni<List<Share<String>>> worstDatasets(int limit) {
        return shares("""
                SELECT d.dataset_name, COALESCE(s.state, 'STATE_UNSPECIFIED') AS newest, COUNT(*), SUM(c.weight)
                FROM (
                  SELECT broken.dataset_id,
                    SUM(IF(s.state = 'PASS', c.weight, 0)) * 1e0 / SUM(c.weight) AS score,
                    SUM(IF(s.state = 'PASS', 0, c.weight)) AS lost
                  FROM (SELECT DISTINCT dataset_id FROM check_status WHERE state IN ('WARN', 'FAIL', 'ERROR')) broken
                  STRAIGHT_JOIN dataset_check c ON c.dataset_id = broken.dataset_id
                  STRAIGHT_JOIN check_status s ON s.check_id = c.id AND s.state <> 'SKIPPED'
                  GROUP BY broken.dataset_id ORDER BY score, lost DESC, broken.dataset_id LIMIT ?1) worst
                JOIN dataset d ON d.id = worst.dataset_id
                JOIN dataset_check c ON c.dataset_id = d.id
                LEFT JOIN check_status s ON s.check_id = c.id
                GROUP BY worst.score, worst.lost, d.id, d.dataset_name, s.state
                ORDER BY worst.score, worst.lost DESC, d.id""", name -> name, limit);
    }

    public Uni<List<Day>> days(LocalDate first, LocalDate last) {
        return Sql.selectNative(Object[].class, """
                        SELECT DATEDIFF(day, '1970-01-01'), dimension, SUM(passed_weight), SUM(total_weight)
                        FROM daily_score WHERE day BETWEEN ?1 AND ?2 GROUP BY day, dimension""", first.toString(), last.toString())
                .map(rows -> rows.stream()
                        .map(row -> new Day(
                                LocalDate.ofEpochDay(number(row[0])),
                                Dimension.valueOf((String) row[1]),
                                number(row[2]),
                                number(row[3])))
                        .toList());
    }

    public Uni<Inventory> inventory() {
        return Sql.selectNative(Object[].class, """
                        SELECT (SELECT COUNT(*) FROM data_source) AS sources, COUNT(*) AS datasets,
                          COUNT(IF(d.is_active, 1, NULL)) AS active,
                          COUNT(IF(d.is_active AND ran.dataset_id IS NULL, 1, NULL)) AS not_run
                        FROM dataset d LEFT JOIN (SELECT DISTINCT dataset_id FROM check_status) ran ON ran.dataset_id = d.id""")
                .map(rows -> rows.get(0))
                .map(row -> new Inventory(count(row[0]), count(row[1]), count(row[2]), count(row[3])));
    }

    private static <G> Uni<List<Share<G>>> shares(String sql, Function<String, G> group, Object... parameters) {
        return Sql.selectNative(Object[].class, sql, parameters)
                .map(rows -> rows.stream()
                        .map(row -> new Share<>(
                                group.apply((String) row[0]),
                                Result.State.valueOf((String) row[1]),
                                count(row[2]),
                                number(row[3])))
                        .toList());
    }

    private static long number(Object value) {
        return ((Number) value).longValue();
    }

    private static int count(Object value) {
        return ((Number) value).intValue();
    }
}
