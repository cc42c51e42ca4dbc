package dev.assay.master.telemetry;

import dev.assay.metadata.run.RunRow;
import dev.assay.runtime.telemetry.RunLog;
import dev.assay.runtime.telemetry.Timings;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What this master has seen happen to runs and leases. */
@Singleton
@io.quarkus.runtime.Startup
public class RunMetrics {
    private final Counter expiries;
    private final Timer waits;
    private final Timer durations;

    RunMetrics(MeterRegistry registry) {
        expiries = Counter.builder("assay.lease.expiries")
                .description("Leases taken back from silent workers")
                .register(registry);
        waits = Timings.timer(registry, "assay.run.wait", "From a run's queueing to its first lease");
        durations =
                Timings.timer(registry, "assay.run.duration", "From a run's first lease to its end, retries included");
    }

    /** Also logs it. {@code runId} is null for a job of another kind. */
    public void leaseExpired(long jobId, @Nullable Long runId, String workerName) {
        expiries.increment();
        RunLog.within(
                runId == null ? 0 : runId,
                () -> Log.warnf("Job %d: the lease of worker %s has expired", jobId, workerName));
    }

    public void runEnded(RunRow run, Instant now) {
        if (run.startedAt != null) {
            waits.record(Duration.between(run.createdAt, run.startedAt));
            durations.record(Duration.between(run.startedAt, now));
        }
    }
}
