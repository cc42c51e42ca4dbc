package dev.assay.metadata.result;

import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.run.OpenTask;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.Incident;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.TaskSample;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The checkpoint. The caller holds the locks on the run's job and on its dataset. */
@ApplicationScoped
public class ResultWriter {
    private final CheckStore checks;

    ResultWriter(CheckStore checks) {
        this.checks = checks;
    }

    /** Ends tasks with their results, and brings statuses, scores and the alert outbox into step. */
    public Uni<Void> write(RunRow run, List<TaskResults> outcomes, Instant now) {
        if (outcomes.isEmpty()) {
            return Steps.done();
        }
        List<Long> checkIds =
                outcomes.stream().map(outcome -> outcome.open().task().checkId).toList();
        return currentResults(checkIds, run.executionDate)
                .chain(current -> checks.statuses(checkIds)
                        .chain(statuses -> checksWithIncident(checkIds)
                                .map(troubled -> new Checkpoint(run, now, current, statuses, troubled))))
                .call(checkpoint -> Steps.forEach(outcomes, checkpoint::add))
                .chain(Checkpoint::finish);
    }

    /** Adds failing rows to a result that is already stored. */
    public Uni<Void> addSample(long runId, TaskSample sample) {
        return Sql.select(
                        ResultDetailRow.class,
                        """
                select d from ResultRow r join ResultDetailRow d on d.resultId = r.id
                where r.taskId = ?1 and r.runId = ?2 and r.segment = ?3""",
                        sample.getTaskId(),
                        runId,
                        ResultRow.storedSegment(sample.getSegment()))
                .invoke(rows ->
                        rows.forEach(row -> row.detail = Messages.read(ResultDetail.parser(), row.detail).toBuilder()
                                .setSample(sample.getSample())
                                .build()
                                .toByteArray()))
                .replaceWithVoid();
    }

    private static Uni<Map<Long, List<ResultRow>>> currentResults(List<Long> checkIds, Instant executionDate) {
        return Sql.select(
                        ResultRow.class,
                        "from ResultRow where checkId in ?1 and executionDate = ?2 and isCurrent",
                        checkIds,
                        executionDate)
                .map(rows -> rows.stream().collect(Collectors.groupingBy(row -> row.checkId)));
    }

    private static Uni<Set<Long>> checksWithIncident(List<Long> checkIds) {
        return Sql.select(
                        Long.class,
                        "select checkId from IncidentRow where checkId in ?1 and state in ?2",
                        checkIds,
                        List.of(Incident.State.OPEN, Incident.State.ACKNOWLEDGED))
                .map(Set::copyOf);
    }

    /** A task and all its results, of which there is at least one. */
    public record TaskResults(OpenTask open, List<Result> results) {}
}
