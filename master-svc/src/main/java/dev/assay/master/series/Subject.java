package dev.assay.master.series;

import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import java.time.Instant;

/** A task that is being leased or is ending, with the check as its run has it. */
public record Subject(long taskId, long runId, long datasetId, long checkId, Instant executionDate, String checkYml) {
    public static Subject of(RunRow run, OpenTask task) {
        return new Subject(task.id(), run.id, run.datasetId, task.checkId(), run.executionDate, task.checkYml());
    }
}
