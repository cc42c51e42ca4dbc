package dev.assay.engine.scan;

import dev.assay.engine.check.Threshold;
import dev.assay.engine.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How to settle a check: what to ask, and how to judge the answers.
 *
 * @param failingRowsBySegment for a check whose segments each have rows of their own
 */
record Evaluation(
        List<Probe> probes,
        Function<Answers, List<Finding>> judge,
        @Nullable FailingRows failingRows,
        Map<String, FailingRows> failingRowsBySegment) {
    Evaluation(List<Probe> probes, Function<Answers, List<Finding>> judge, @Nullable FailingRows failingRows) {
        this(probes, judge, failingRows, Map.of());
    }

    static Evaluation of(Measurement measurement, Threshold threshold) {
        return new Evaluation(
                measurement.probes(),
                answers -> List.of(Finding.judge(measurement.reader().read(answers), threshold)),
                measurement.failingRows());
    }

    static Evaluation single(List<Probe> probes, Function<Answers, Finding> judge) {
        return new Evaluation(probes, answers -> List.of(judge.apply(answers)), null);
    }

    static Evaluation failed(SourceException failure) {
        return single(List.of(), answers -> {
            throw failure;
        });
    }
}
