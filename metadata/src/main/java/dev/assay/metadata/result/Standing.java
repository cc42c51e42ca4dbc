package dev.assay.metadata.result;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Values;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How some checks stand before a checkpoint, which keeps the two maps up to date as it goes.
 *
 * @param troubledChecks those with an unresolved incident
 * @param troubledDates the dates that such incidents are about
 */
record Standing(
        Map<CheckDate, List<ResultRow>> current,
        Map<Long, Status> statuses,
        Set<Long> troubledChecks,
        Set<CheckDate> troubledDates) {

    static Uni<Standing> read(List<ResultWriter.TaskResults> outcomes) {
        Map<Instant, List<Long>> checksByDate = outcomes.stream()
                .collect(Collectors.groupingBy(
                        outcome -> outcome.run().executionDate,
                        Collectors.mapping(outcome -> outcome.task().checkId(), Collectors.toList())));
        List<Long> checkIds =
                checksByDate.values().stream().flatMap(List::stream).toList();
        Standing standing = new Standing(new HashMap<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
        return Steps.forEach(checksByDate.entrySet(), day -> standing.readCurrent(day.getKey(), day.getValue()))
                .chain(() -> Bulk.select(
                        "SELECT check_id, state, execution_date FROM check_status FORCE INDEX (PRIMARY) WHERE check_id IN :ids",
                        checkIds,
                        row -> Map.entry(
                                row.nextLong(), new Status(Result.State.valueOf(row.nextText()), row.nextInstant()))))
                .invoke(found -> found.forEach(status -> standing.statuses.put(status.getKey(), status.getValue())))
                .chain(() -> Bulk.select(
                        "SELECT check_id, execution_date FROM incident WHERE check_id IN :ids AND state IN ('OPEN', 'ACKNOWLEDGED')",
                        checkIds,
                        row -> new CheckDate(row.nextLong(), row.skipNull() ? Instant.MIN : row.nextInstant())))
                .invoke(standing.troubledDates::addAll)
                .invoke(dates -> dates.forEach(date -> standing.troubledChecks.add(date.checkId())))
                .replaceWith(standing);
    }

    /** Only what a checkpoint looks at is read. */
    private Uni<?> readCurrent(Instant date, List<Long> checkIds) {
        return Bulk.select(
                        "SELECT id, task_id, check_id, weight, dimension, state, alert_tag FROM result FORCE INDEX (check_id)"
                                + " WHERE check_id IN :ids AND is_current AND execution_date = " + Values.once(date),
                        checkIds,
                        row -> {
                            ResultRow result = new ResultRow();
                            result.id = row.nextLong();
                            result.taskId = row.nextLong();
                            result.checkId = row.nextLong();
                            result.weight = row.nextInt();
                            result.dimension = Dimension.valueOf(row.nextText());
                            result.state = Result.State.valueOf(row.nextText());
                            result.alertTag = Result.AlertTag.valueOf(row.nextText());
                            result.executionDate = date;
                            return result;
                        })
                .invoke(results -> current.putAll(results.stream()
                        .collect(Collectors.groupingBy(result -> new CheckDate(result.checkId, date)))));
    }

    record CheckDate(long checkId, Instant executionDate) {}

    record Status(Result.State state, Instant executionDate) {}
}
