package dev.assay.worker.job;

import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Sample;
import dev.assay.engine.scan.ScanListener;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.TaskSample;
import dev.assay.worker.job.Verdicts.Settled;
import java.util.ArrayList;
import java.util.List;

/** Executes a saved run, and answers each part of it as it ends, so that a later try has only the rest to do. */
final class Checkpoints implements ScanListener {
    private final JobChecks checks;
    private final Verdicts verdicts;
    private final Answer answer;
    private final List<ReportRequest> last = new ArrayList<>();
    private boolean samplesMayFollow;

    Checkpoints(JobChecks checks, Answer answer) {
        this.checks = checks;
        this.verdicts = new Verdicts(checks);
        this.answer = answer;
    }

    /** Returns the parts that end the job. */
    List<ReportRequest> run() {
        answer.add(parts(verdicts.broken()));
        if (!checks.parsed().isEmpty()) {
            checks.scan().run(this);
        }
        last.add(verdicts.end());
        return last;
    }

    @Override
    public void onOutcomes(List<Outcome> outcomes) {
        List<ReportRequest> parts = parts(verdicts.settle(outcomes));
        samplesMayFollow |= checks.collectsSamples()
                && outcomes.stream()
                        .anyMatch(outcome ->
                                outcome.state() == Outcome.State.WARN || outcome.state() == Outcome.State.FAIL);
        if (verdicts.hasHeardAll() && !samplesMayFollow) {
            // These travel with the job's end, so the usual run costs the master one transaction.
            last.addAll(parts);
        } else {
            answer.add(parts);
        }
    }

    @Override
    public void onSample(Outcome outcome, Sample sample) {
        answer.add(List.of(ReportRequest.newBuilder()
                .addTaskSamples(TaskSample.newBuilder()
                        .setTaskId(checks.parsed().get(outcome.index()).task().getTaskId())
                        .setSegment(outcome.segment())
                        .setSample(Results.sample(sample)))
                .build()));
    }

    private static List<ReportRequest> parts(List<Settled> tasks) {
        return tasks.stream()
                .map(settled -> ReportRequest.newBuilder()
                        .addTaskOutcomes(TaskOutcome.newBuilder()
                                .setTaskId(settled.task().getTaskId())
                                .setHistoryVersion(settled.task().getHistory().getVersion())
                                .addAllResults(settled.results()))
                        .build())
                .toList();
    }
}
