package dev.assay.master.retention;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.assay.master.run.RequestIds;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.retention.OldRecords;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Deletes history by age, in small transactions with a rest after each. It is off unless an age is set. */
@Startup
@Singleton
class Retention {
    private static final int MAX_DAYS = 36_500;
    private static final Duration REST = Duration.ofMillis(20);

    private final Transactions transactions;
    private final OldRecords records;
    private final JobQueue jobs;
    private final Clock clock;
    private final int days;

    Retention(
            Transactions transactions,
            OldRecords records,
            JobQueue jobs,
            Clock clock,
            @ConfigProperty(name = "assay.retention-days", defaultValue = "0") String days) {
        this.transactions = transactions;
        this.records = records;
        this.jobs = jobs;
        this.clock = clock;
        this.days = parseDays(days);
    }

    static int parseDays(String text) {
        if (!text.strip().matches("\\d{1,5}") || Integer.parseInt(text.strip()) > MAX_DAYS) {
            throw new ConfigurationException(
                    "ASSAY_RETENTION_DAYS must be a number of days up to " + MAX_DAYS + ", or 0 to keep everything");
        }
        return Integer.parseInt(text.strip());
    }

    @Scheduled(
            every = "10m",
            delayed = "10s",
            concurrentExecution = SKIP,
            skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> runOnce() {
        return transactions
                .run(jobs::removeOrphans)
                .chain(() ->
                        inBatches(() -> records.deleteRequests(clock.instant().minus(RequestIds.MEMORY))))
                .chain(() ->
                        days == 0 ? Steps.done() : deleteBefore(clock.instant().minus(Duration.ofDays(days))))
                .onFailure()
                .invoke(failure -> Log.errorf("Could not delete old history: %s", failure.toString()))
                .onFailure()
                .recoverWithNull();
    }

    Uni<Void> deleteBefore(Instant cutoff) {
        AtomicLong lastId = new AtomicLong(Long.MIN_VALUE);
        return inBatches(() -> records.deleteIncidents(cutoff))
                .chain(() -> inBatches(() -> records.deleteSilences(cutoff)))
                .chain(() -> inBatches(() -> records.deleteAlertGroups(cutoff)))
                .chain(() -> Multi.createBy()
                        .repeating()
                        .uni(() -> transactions
                                .run(() -> records.runsAfter(lastId.get(), cutoff))
                                .call(page -> delete(page.oldRunIds(), cutoff))
                                .invoke(page -> lastId.set(page.lastId())))
                        .whilst(OldRecords.Page::goesOn)
                        .onItem()
                        .ignoreAsUni());
    }

    private Uni<Void> delete(List<Long> runIds, Instant cutoff) {
        return runIds.isEmpty()
                ? Steps.done()
                : inBatches(() -> records.deleteResults(runIds, cutoff))
                        .chain(() -> inBatches(() -> records.deleteTasks(runIds)))
                        .chain(() -> inBatches(() -> records.deleteRuns(runIds)));
    }

    private Uni<Void> inBatches(Supplier<Uni<Integer>> batch) {
        return Steps.whileFull(
                OldRecords.BATCH,
                () -> transactions.run(batch).onItem().delayIt().by(REST));
    }
}
