package dev.assay.master.series;

import com.google.protobuf.Empty;
import dev.assay.engine.history.Judge;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.rpc.Times;
import dev.assay.v1.CheckJob;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Lease;
import dev.assay.v1.Measurement;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers leases as a worker does, with values that the test chooses. */
record MeasuringWorker(ScriptedWorker stream) {
    static Instant dateOf(Lease lease) {
        return Times.instant(lease.getJob().getRunChecks().getExecutionDate());
    }

    void answer(Lease lease, double value) {
        answer(lease, Map.of("", value));
    }

    void answer(Lease lease, Map<String, Double> bySegment) {
        report(lease, values(bySegment));
    }

    void answerColumns(Lease lease, String... names) {
        Measurement.Builder columns = Measurement.newBuilder();
        List.of(names).forEach(name -> columns.addMembersBuilder().setName(name).setDataType("int"));
        report(lease, Map.of("", columns.build()));
    }

    private void report(Lease lease, Map<String, Measurement> bySegment) {
        ReportRequest.Builder report = stream.about(lease).setFinished(Empty.getDefaultInstance());
        CheckJob job = lease.getJob().getRunChecks();
        for (TaskDefinition task : job.getTasksList()) {
            report.addTaskOutcomesBuilder()
                    .setTaskId(task.getTaskId())
                    .setHistoryVersion(task.getHistory().getVersion())
                    .addAllResults(judge(job, task, bySegment));
        }
        stream.send(report);
    }

    /** Every check of the trial measures {@code value}. */
    void answerTrial(Lease lease, double value) {
        JobOutput.Builder output = JobOutput.newBuilder();
        CheckJob job = lease.getJob().getTryChecks();
        for (TaskDefinition task : job.getTasksList()) {
            judge(job, task, values(Map.of("", value)))
                    .forEach(result -> output.addResults(result.toBuilder().setCheckName(task.getCheckName())));
        }
        stream.send(stream.about(lease).setOutput(output).setFinished(Empty.getDefaultInstance()));
    }

    private static Map<String, Measurement> values(Map<String, Double> bySegment) {
        Map<String, Measurement> measured = new HashMap<>();
        bySegment.forEach((segment, value) ->
                measured.put(segment, Measurement.newBuilder().setValue(value).build()));
        return measured;
    }

    private static List<Result> judge(CheckJob job, TaskDefinition task, Map<String, Measurement> measured) {
        Instant date = Times.instant(job.getExecutionDate());
        Variables variables = Variables.forRun(date, date, date, ZoneOffset.UTC);
        return new Judge(StoredCheck.parse(task.getCheckYml(), "shop", "orders", variables), ZoneOffset.UTC)
                .judge(date, measured, task.getHistory()).stream()
                        .map(result -> result.toBuilder()
                                .setDetail(result.getDetail().toBuilder().setSql("SELECT 1"))
                                .build())
                        .toList();
    }
}
