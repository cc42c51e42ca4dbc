package dev.assay.master.series;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.assay.master.catalog.Datasets;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.series.SeriesStore;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;

/** Finishes the work of a backfill that was canceled or has stalled, whose last checkpoint would else have done it. */
@ApplicationScoped
public class StaleSeries {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int CHECKS_PER_PASS = 50;

    private final Transactions transactions;
    private final CheckStore checks;
    private final Datasets datasets;
    private final SeriesStore series;
    private final Reviews reviews;
    private final Clock clock;

    StaleSeries(
            Transactions transactions,
            CheckStore checks,
            Datasets datasets,
            SeriesStore series,
            Reviews reviews,
            Clock clock) {
        this.transactions = transactions;
        this.checks = checks;
        this.datasets = datasets;
        this.series = series;
        this.reviews = reviews;
        this.clock = clock;
    }

    public Uni<Void> runOnce() {
        return transactions
                .run(() -> series.staleSince(clock.instant().minus(PATIENCE), CHECKS_PER_PASS))
                .chain(checkIds -> Steps.forEach(
                        checkIds,
                        checkId -> transactions
                                .run(() -> settle(checkId))
                                .onFailure()
                                .invoke(failure -> Log.errorf("Could not judge check %d again: %s", checkId, failure))
                                .onFailure()
                                .recoverWithNull()));
    }

    @Scheduled(every = "10s", concurrentExecution = SKIP, skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> onTimer() {
        return runOnce()
                .onFailure()
                .invoke(failure -> Log.errorf("Could not look for stale results: %s", failure.toString()))
                .onFailure()
                .recoverWithNull();
    }

    private Uni<Void> settle(long checkId) {
        return checks.datasetIdOf(checkId)
                .chain(datasetId -> datasetId.isEmpty()
                        ? Steps.done()
                        : datasets.lock(datasetId.get())
                                .chain(dataset ->
                                        series.state(checkId).chain(state -> reviews.settle(dataset, state))));
    }
}
