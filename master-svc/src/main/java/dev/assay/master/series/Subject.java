package dev.assay.master.series;

import java.time.Instant;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.TaskRow;
/** A task that is being leased or is ending, with the check as its run has it. */
public record Subject(long taskId, long runId, long datasetId, long checkId, Instant executionDate, String checkYml) {
    public static Subject of(OpenTask open) {
        TaskRow task = open.task();
        return new Subject(
                task.id, task.runId, task.datasetId, task.checkId, task.executionDate, open.check().checkYml);
    }
}
