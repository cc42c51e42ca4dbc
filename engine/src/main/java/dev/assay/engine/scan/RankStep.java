package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;

/** Finds a percentile where the engine has no aggregate for it. A sort is many times faster than a window function. */
record RankStep(Probe.Ranked ranked) implements Step {
    private static final String PURPOSE = "percentile";

    @Override
    public List<Probe> probes() {
        return List.of(ranked);
    }

    @Override
    public Optional<Probe> after() {
        return Optional.of(ranked.count());
    }

    @Override
    public Explanation.Statement describe(List<Check> checks) {
        BoundTable table = ranked.count().scope().table();
        String sql = sql("/* ceil(" + ranked.fraction() + " * count) - 1 */ 0");
        return new Explanation.Statement(
                table.target().name(), PURPOSE, table.table().name(), sql, checks, 1);
    }

    @Override
    public void run(Answers answers, ExecutorService threads) {
        long count = answers.count(ranked.count());
        if (count == 0) {
            answers.put(ranked, "", null);
            return;
        }
        // In floating point, as PostgreSQL does it, so that all engines pick the same value.
        long rank = Math.max(1, (long) Math.ceil(ranked.fraction() * (double) count));
        String sql = sql(Long.toString(rank - 1));
        BoundTable table = ranked.count().scope().table();
        List<String> values = table.target()
                .run(
                        PURPOSE,
                        table.table().name(),
                        sql,
                        () -> table.target().session().query(sql, row -> row.getString(1)));
        answers.put(ranked, sql, values.isEmpty() ? null : values.get(0));
    }

    private String sql(String offset) {
        return ranked.sorted() + " " + ranked.count().scope().table().dialect().oneRowAfter(offset);
    }
}
