package dev.assay.worker.job;

import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Sample;
import dev.assay.engine.scan.ScanListener;
import dev.assay.v1.JobOutput;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import dev.assay.worker.job.Verdicts.Settled;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Executes unsaved checks for someone who waits, and answers once, with the samples inside the results. */
final class Trial implements ScanListener {
    private final JobChecks checks;
    private final Verdicts verdicts;
    // By identity, since unsaved tasks need not differ in anything.
    private final IdentityHashMap<TaskDefinition, List<Result.Builder>> results = new IdentityHashMap<>();

    Trial(JobChecks checks) {
        this.checks = checks;
        this.verdicts = new Verdicts(checks);
    }

    /** Returns the whole answer, with the results in the order of the tasks. */
    List<ReportRequest> run() {
        keep(verdicts.broken());
        if (!checks.parsed().isEmpty()) {
            checks.scan().run(this);
        }
        ReportRequest end = verdicts.end();
        List<ReportRequest> parts = new ArrayList<>();
        if (end.hasFinished()) {
            for (TaskDefinition task : checks.tasks()) {
                for (Result.Builder result : resultsOf(task)) {
                    result.setCheckName(task.getCheckName());
                    parts.add(ReportRequest.newBuilder()
                            .setOutput(JobOutput.newBuilder().addResults(result))
                            .build());
                }
            }
        }
        parts.add(end);
        return parts;
    }

    @Override
    public void onOutcomes(List<Outcome> outcomes) {
        keep(verdicts.settle(outcomes));
    }

    @Override
    public void onSample(Outcome outcome, Sample sample) {
        resultsOf(checks.parsed().get(outcome.index()).task()).stream()
                .filter(result -> result.getSegment().equals(outcome.segment()))
                .forEach(result -> result.getDetailBuilder().setSample(Results.sample(sample)));
    }

    private List<Result.Builder> resultsOf(TaskDefinition task) {
        return results.getOrDefault(task, List.of());
    }

    private void keep(List<Settled> tasks) {
        for (Settled settled : tasks) {
            results.put(
                    settled.task(),
                    settled.results().stream().map(Result::toBuilder).toList());
        }
    }
}
