package dev.assay.monitor.incident;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.alerting.Subject;
import dev.assay.metadata.alerting.Subjects;
import dev.assay.metadata.delivery.OutboxStore;
import dev.assay.metadata.delivery.OutboxStore.TaskResults;
import dev.assay.metadata.incident.UnreachableRuns;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds to claimed results all that the stages need to know of them, in a few queries for the whole batch. */
@ApplicationScoped
class EndedTasks {
    private final OutboxStore outbox;
    private final Subjects subjects;

    EndedTasks(OutboxStore outbox, Subjects subjects) {
        this.outbox = outbox;
        this.subjects = subjects;
    }

    Uni<List<EndedTask>> read(List<TaskResults> tasks) {
        List<ResultRow> firsts =
                tasks.stream().map(task -> task.results().get(0)).toList();
        return subjects.of(firsts.stream().map(result -> result.checkId).collect(toSet()))
                .chain(checks -> outbox.triggers(
                                firsts.stream().map(result -> result.runId).collect(toSet()))
                        .chain(triggers -> UnreachableRuns.among(firsts)
                                .map(unreachable -> new Facts(checks, triggers, unreachable))))
                .map(facts -> tasks.stream().map(facts::describe).toList());
    }

    private record Facts(Map<Long, Subject> checks, Map<Long, Run.Trigger> triggers, Set<Long> unreachable) {
        EndedTask describe(TaskResults task) {
            ResultRow first = task.results().get(0);
            return new EndedTask(
                    requireNonNull(checks.get(first.checkId)).asIn(first),
                    task.results(),
                    Movers.rank(task.results()),
                    triggers.getOrDefault(first.runId, Run.Trigger.TRIGGER_UNSPECIFIED),
                    task.isNewest(),
                    unreachable.contains(first.id));
        }
    }
}
