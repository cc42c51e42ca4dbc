package dev.assay.worker.job;

import dev.assay.engine.partition.ChangeSignal;
import dev.assay.engine.partition.Layout;
import dev.assay.engine.partition.PartitionMessages;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.engine.partition.Span;
import dev.assay.engine.partition.Witness;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Session;
import dev.assay.v1.CheckJob;
import dev.assay.v1.PartitionReading;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.SweepJob;
import dev.assay.v1.SweepOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Executes a run of one partition, and adds to its outcomes which data they are about. */
final class PartitionRun {
    private final Span partition;
    private final Witness witness;
    private int openTasks;

    /** Takes the fingerprint, so it comes before the checks. */
    PartitionRun(CheckJob job, Session session) {
        PartitionScope scope = PartitionMessages.scope(job);
        this.partition = scope.partition();
        this.witness = new Witness(ChangeSignal.of(session, scope.layout()), partition);
        this.openTasks = job.getTasksCount();
    }

    static SweepOutput sweep(SweepJob job, Session session) {
        Layout layout = PartitionMessages.layout(job.getDataset());
        return PartitionMessages.output(
                ChangeSignal.of(session, layout).sweep(PartitionMessages.question(job, layout.grid())));
    }

    /** Null unless the dataset is partitioned. */
    static @Nullable PartitionScope scope(CheckJob job) {
        return job.getDataset().hasPartitioning() ? PartitionMessages.scope(job) : null;
    }

    /** Adds the partition's condition if a check asks for it, since that costs a look at the catalog. */
    static Variables variables(Variables variables, CheckJob job, Sources sources) {
        PartitionScope scope = scope(job);
        if (scope == null
                || job.getTasksList().stream()
                        .noneMatch(task -> task.getCheckYml().contains("partition_filter"))) {
            return variables;
        }
        Session session = sources.own().session();
        return variables.withPartitionFilter(scope.predicate(scope.layout().find(session), session.dialect()));
    }

    /** Returns the parts that end the job. */
    List<ReportRequest> run(JobChecks checks, Answer answer) {
        return attest(new Checkpoints(checks, parts -> answer.add(attest(parts))).run());
    }

    // The last outcome waits for the second look, so that results and the processed flag commit together.
    private synchronized List<ReportRequest> attest(List<ReportRequest> parts) {
        List<ReportRequest> attested = new ArrayList<>();
        for (ReportRequest part : parts) {
            openTasks -= part.getTaskOutcomesCount();
            attested.add(
                    part.getTaskOutcomesCount() == 0
                            ? part
                            : part.toBuilder()
                                    .setPartitionReading(PartitionReading.newBuilder()
                                            .setBefore(PartitionMessages.write(partition, witness.before()))
                                            .setIsSteady(openTasks == 0 && witness.isSteady()))
                                    .build());
        }
        return attested;
    }
}
