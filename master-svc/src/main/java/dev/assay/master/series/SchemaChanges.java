package dev.assay.master.series;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.run.RunStore;
import dev.assay.metadata.series.CheckSeriesRow;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Judges {@code when schema changes}. A run reads the columns as they are now, whatever its date, so it is compared
 * with the latest run. That of another date goes first, so that a gate does not pass by being tried again.
 */
@ApplicationScoped
class SchemaChanges {
    private final MeasurementStore measurements;
    private final RunStore runs;

    SchemaChanges(MeasurementStore measurements, RunStore runs) {
        this.measurements = measurements;
        this.runs = runs;
    }

    /** Also keeps {@code now} for the next run. The caller holds the lock on the dataset. */
    Uni<List<Result>> judge(Subject task, Rule rule, Measured now, CheckSeriesRow state) {
        MeasurementStore.Key key = rule.keyFor(task.checkId());
        return measurements
                .latestBeside(key, now.date())
                // A backfill tells nobody, so it leaves a change for the next run that does.
                .call(latest -> runs.findById(task.runId())
                        .chain(run -> run.triggerKind == Run.Trigger.BACKFILL && latest.isPresent()
                                ? Steps.done()
                                : measurements.put(key, now, state).replaceWithVoid()))
                .map(latest -> compare(rule, now, latest));
    }

    // The judge reads only dates before the one that it is given.
    private static List<Result> compare(Rule rule, Measured now, Optional<Measured> latest) {
        Instant after = latest.map(earlier -> earlier.date().plusSeconds(1)).orElse(now.date());
        return rule.judge(new SeriesLog(latest.stream().toList(), List.of(), List.of()))
                .apply(new Measured(after, now.taskId(), now.segments()));
    }
}
