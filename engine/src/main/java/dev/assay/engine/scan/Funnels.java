package dev.assay.engine.scan;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Assertion.Funnel.Stage;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.guard.RefusedSqlException;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.v1.FunnelStage;
import dev.assay.v1.ResultDetail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Plans a filter interceptor. Only the rows that are kept are counted, so a NULL drops a row as it does in WHERE. */
final class Funnels {
    private record Counts(Stage stage, Probe entering, Probe kept, Probe keptAlone) {}

    private Funnels() {}

    static Evaluation of(Assertion.Funnel funnel, Rows rows) {
        Probe all = rows.count("");
        Set<Probe> probes = new LinkedHashSet<>(List.of(all));
        List<Counts> stages = new ArrayList<>();
        Map<String, FailingRows> dropped = new HashMap<>();
        String before = "";
        for (Stage stage : funnel.stages()) {
            String condition = admit(stage, rows);
            Counts counts = new Counts(
                    stage, rows.count(before), rows.count(Sql.and(before, condition)), rows.count(condition));
            stages.add(counts);
            probes.addAll(List.of(counts.kept(), counts.keptAlone()));
            dropped.put(
                    stage.name(), rows.failing(Sql.and(before, "CASE WHEN " + condition + " THEN 1 ELSE 0 END = 0")));
            before = Sql.and(before, condition);
        }
        return new Evaluation(
                List.copyOf(probes),
                answers -> IntStream.range(0, stages.size())
                        .mapToObj(position -> judge(stages.get(position), position, answers.count(all), answers))
                        .toList(),
                null,
                dropped);
    }

    private static String admit(Stage stage, Rows rows) {
        try {
            return SqlGuard.expression(stage.condition(), rows.table().target().syntax());
        } catch (RefusedSqlException e) {
            throw BrokenCheck.because("In the filter " + stage.name() + ": " + e.getMessage());
        }
    }

    private static Finding judge(Counts counts, int position, long total, Answers answers) {
        Stage stage = counts.stage();
        long entering = answers.count(counts.entering());
        long kept = answers.count(counts.kept());
        long dropped = entering - kept;
        long alone = total - answers.count(counts.keptAlone());
        double value = stage.percent() ? Numbers.percent(dropped, entering).doubleValue() : (double) dropped;
        Threshold threshold = stage.threshold();
        Map<String, Object> diagnostics = new LinkedHashMap<>();
        diagnostics.put("totalRows", total);
        diagnostics.put("rowsIn", entering);
        diagnostics.put("dropped", dropped);
        diagnostics.put("droppedAlone", alone);
        FunnelStage.Builder detail = FunnelStage.newBuilder()
                .setName(stage.name())
                .setPosition(position)
                .setTotalRows(total)
                .setRowsIn(entering)
                .setDropped(dropped)
                .setDroppedAlone(alone);
        String reason = "Drops %s of the %s rows that reach it, leaving %s. Alone it drops %s of %s"
                .formatted(dropped, entering, kept, alone, total);
        return Finding.of(threshold == null ? Verdict.PASS : threshold.judge(value), value, "", Map.of())
                .inSegment(stage.name(), stage.thresholdText())
                .adding(
                        reason,
                        diagnostics,
                        ResultDetail.newBuilder().setFunnelStage(detail).build());
    }
}
