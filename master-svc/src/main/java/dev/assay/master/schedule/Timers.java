package dev.assay.master.schedule;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.assay.master.dispatch.Dispatcher;
import dev.assay.master.dispatch.LeaseReaper;
import dev.assay.metadata.database.Steps;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** Drives the master's loops. Tests switch it off, and call one pass at a time. */
@ApplicationScoped
class Timers {
    private final RunScheduler runs;
    private final ScanScheduler scans;
    private final LeaseReaper reaper;
    private final Dispatcher dispatcher;

    Timers(RunScheduler runs, ScanScheduler scans, LeaseReaper reaper, Dispatcher dispatcher) {
        this.runs = runs;
        this.scans = scans;
        this.reaper = reaper;
        this.dispatcher = dispatcher;
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP, skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> queueRuns() {
        return logged("queue due runs", runs.runOnce());
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP, skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> queueScans() {
        return logged("queue due scans", scans.runOnce());
    }

    // Workers could not send heartbeats while this master was down, so they get one lease's time to come back.
    @Scheduled(
            every = "1s",
            delayed = "${assay.lease-duration}",
            concurrentExecution = SKIP,
            skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> reapLeases() {
        return logged("take back expired leases", reaper.runOnce());
    }

    // For retries that have come due, and for jobs that another master queued.
    @Scheduled(every = "1s", skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> dispatch() {
        dispatcher.wake();
        return Steps.done();
    }

    @Scheduled(every = "5s", concurrentExecution = SKIP, skipExecutionIf = ApplicationNotRunning.class)
    Uni<Void> measurePools() {
        return logged("count the workers", dispatcher.measurePools());
    }

    // One line, since a database that is down would otherwise fill the log with a stack trace a second.
    private static Uni<Void> logged(String purpose, Uni<Void> pass) {
        return pass.onFailure()
                .invoke(failure -> Log.errorf("Could not %s: %s", purpose, failure.toString()))
                .onFailure()
                .recoverWithNull();
    }
}
