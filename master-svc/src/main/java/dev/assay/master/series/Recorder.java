package dev.assay.master.series;

import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.result.ResultWriter;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.series.Amendments;
import dev.assay.metadata.series.CheckSeriesRow;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.metadata.series.SeriesStore;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Run;
import dev.assay.v1.TaskOutcome;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The part of a checkpoint that change and anomaly checks need. */
@ApplicationScoped
public class Recorder {
    /**
     * What a worker reported for one task.
     *
     * @param historyVersion that of the history which the worker judged by
     */
    public record Reported(Subject task, List<Result> results, long historyVersion) {}

    private final DatasetStore datasets;
    private final RunStore runs;
    private final SeriesStore series;
    private final MeasurementStore measurements;
    private final Pasts pasts;
    private final Reviews reviews;
    private final SchemaChanges schemas;
    private final Clock clock;

    Recorder(
            DatasetStore datasets,
            RunStore runs,
            SeriesStore series,
            MeasurementStore measurements,
            Pasts pasts,
            Reviews reviews,
            SchemaChanges schemas,
            Clock clock) {
        this.datasets = datasets;
        this.runs = runs;
        this.series = series;
        this.measurements = measurements;
        this.pasts = pasts;
        this.reviews = reviews;
        this.schemas = schemas;
        this.clock = clock;
    }

    /**
     * Stores the measurements of tasks that are ending, and judges again the stored results that depend on them. Call
     * it with the datasets locked, before the tasks' own results and the checks' statuses are read or written. Ordinary
     * checks cost no query.
     *
     * @return by task, the results to store in place of those that a worker judged by a history which has changed
     */
    public Uni<Map<Long, List<Result>>> record(List<Reported> batch) {
        Map<Long, List<Reported>> byCheck = batch.stream()
                .filter(reported -> Rule.mayReadHistory(reported.task().checkYml()))
                .collect(Collectors.groupingBy(
                        reported -> reported.task().checkId(), TreeMap::new, Collectors.toList()));
        Map<Long, List<Result>> corrected = new HashMap<>();
        return Steps.forEach(
                        byCheck.values(),
                        ofCheck -> datasets.findById(ofCheck.get(0).task().datasetId())
                                .chain(dataset -> record(dataset, ofCheck, corrected)))
                .replaceWith(corrected);
    }

    /** The outcomes to store, after {@link #record}. */
    public Uni<List<ResultWriter.TaskResults>> correct(
            List<ResultWriter.TaskResults> outcomes, List<TaskOutcome> reported) {
        Map<Long, Long> versions = new HashMap<>();
        reported.forEach(outcome -> versions.put(outcome.getTaskId(), outcome.getHistoryVersion()));
        return record(outcomes.stream()
                        .map(outcome -> new Reported(
                                Subject.of(outcome.run(), outcome.task()),
                                outcome.results(),
                                versions.getOrDefault(outcome.task().id(), 0L)))
                        .toList())
                .map(corrected -> outcomes.stream()
                        .map(outcome -> new ResultWriter.TaskResults(
                                outcome.run(),
                                outcome.task(),
                                corrected.getOrDefault(outcome.task().id(), outcome.results())))
                        .toList());
    }

    private Uni<Void> record(DatasetRow dataset, List<Reported> ofCheck, Map<Long, List<Result>> corrected) {
        List<Entry> entries = ofCheck.stream()
                .flatMap(
                        reported -> Rule.withHistory(reported.task().checkYml(), dataset)
                                .map(rule -> new Entry(reported, rule))
                                .stream())
                .toList();
        if (entries.isEmpty()) {
            return Steps.done();
        }
        Map<Boolean, List<Entry>> bySchema = entries.stream()
                .filter(Entry::isMeasured)
                .collect(Collectors.partitioningBy(entry -> entry.rule().watchesSchema()));
        List<Entry> measured = bySchema.getOrDefault(false, List.of());
        List<Long> taskIds =
                entries.stream().map(entry -> entry.task().taskId()).toList();
        return series.state(entries.get(0).task().checkId()).chain(state -> {
            long version = state.version;
            List<Entry> changed = new ArrayList<>();
            return Steps.forEach(
                            measured,
                            entry -> measurements
                                    .put(entry.key(), entry.measured(), state)
                                    .invoke(differs -> {
                                        if (differs) {
                                            changed.add(entry);
                                            state.version++;
                                        }
                                    }))
                    .chain(() -> Steps.forEach(
                            measured,
                            entry -> entry.reported().historyVersion() == version && measured.size() == 1
                                    ? Steps.done()
                                    : judge(entry, state)
                                            .invoke(results ->
                                                    corrected.put(entry.task().taskId(), results))))
                    .chain(() -> Steps.forEach(
                            bySchema.getOrDefault(true, List.of()),
                            entry -> judgeSchema(entry, state)
                                    .invoke(results ->
                                            corrected.put(entry.task().taskId(), results))))
                    .chain(() -> Steps.forEach(changed, entry -> reviewDependents(dataset, entry, state)))
                    .chain(() -> state.staleFrom == null
                            ? Steps.done()
                            : series.isBackfilling(state.checkId, taskIds)
                                    .chain(goesOn -> goesOn ? Steps.done() : reviews.settle(dataset, state)));
        });
    }

    private Uni<List<Result>> judge(Entry entry, CheckSeriesRow state) {
        Instant date = entry.task().executionDate();
        return pasts.log(
                        entry.task().datasetId(),
                        entry.key(),
                        state,
                        date,
                        date,
                        entry.rule().window())
                .chain(log -> pasts.compute(() -> entry.rule().judge(log).apply(entry.measured())))
                .map(judged -> withQueries(judged, entry.reported().results()));
    }

    private Uni<List<Result>> judgeSchema(Entry entry, CheckSeriesRow state) {
        return schemas.judge(entry.task(), entry.rule(), entry.measured(), state)
                .map(judged -> withQueries(judged, entry.reported().results()));
    }

    // A backfill's dates each move all that follow them, so those are judged once, at its end.
    private Uni<?> reviewDependents(DatasetRow dataset, Entry entry, CheckSeriesRow state) {
        Instant date = entry.task().executionDate();
        return measurements
                .datesAfter(entry.key(), date, 1)
                .chain(later -> later.isEmpty()
                        ? Steps.done()
                        : runs.findById(entry.task().runId())
                                .chain(run -> run.triggerKind == Run.Trigger.BACKFILL
                                        ? Steps.done().invoke(() -> state.markStale(date, clock.instant()))
                                        : reviews.review(dataset, state, date, date, run.createdAt)));
    }

    private static List<Result> withQueries(List<Result> judged, List<Result> reported) {
        Map<String, ResultDetail> details = new HashMap<>();
        reported.forEach(result -> details.put(result.getSegment(), result.getDetail()));
        return judged.stream()
                .map(result -> {
                    ResultDetail known = details.getOrDefault(
                            result.getSegment(), reported.get(0).getDetail());
                    return result.toBuilder()
                            .setDetail(Amendments.withFindings(result.getDetail(), known))
                            .build();
                })
                .toList();
    }

    private record Entry(Reported reported, Rule rule) {
        Subject task() {
            return reported.task();
        }

        MeasurementStore.Key key() {
            return rule.keyFor(task().checkId());
        }

        boolean isMeasured() {
            return Readings.isMeasured(reported.results());
        }

        Measured measured() {
            return Readings.of(task().executionDate(), task().taskId(), reported.results());
        }
    }
}
