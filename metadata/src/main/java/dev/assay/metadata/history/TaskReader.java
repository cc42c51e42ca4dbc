package dev.assay.metadata.history;

import dev.assay.metadata.run.TaskRow;
import dev.assay.v1.Run;
import dev.assay.v1.Task;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** Reads tasks. */
@ApplicationScoped
public class TaskReader {
    /** A task, and what started its run. */
    public record Triggered(Named<TaskRow> task, Run.Trigger trigger) {}

    /** Newest first. Zero and an empty list mean any. */
    public Uni<List<Triggered>> page(long datasetId, long runId, List<Task.State> states, long beforeId, int limit) {
        return new IdQuery("task")
                .matching("run_id", runId, "run_id")
                .matching("dataset_id", datasetId, "dataset_id")
                .inStates(states)
                .newest(beforeId, limit)
                .chain(ids -> IdQuery.load(
                        ids, """
                        select t, d.datasetName, c.checkName, r.triggerKind from TaskRow t
                        join DatasetRow d on d.id = t.datasetId join CheckRow c on c.id = t.checkId
                        join RunRow r on r.id = t.runId where t.id in ?1 order by t.id desc""", row -> new Triggered(Named.read(TaskRow.class, row), (Run.Trigger) row[3])));
    }
}
