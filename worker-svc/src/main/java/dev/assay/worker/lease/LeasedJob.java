package dev.assay.worker.lease;

import com.google.protobuf.Empty;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.ReportRequest;
import dev.assay.worker.job.Execution;
import dev.assay.worker.job.Failures;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** A job under lease. One thread executes it while another reports, so a master that is away holds up no query. */
final class LeasedJob {
    private static final Logger LOG = Logger.getLogger(LeasedJob.class);

    private final LeaseKey key;
    private final Reporter reporter;
    private final Outbox outbox = new Outbox();
    private final Execution execution;
    private final JobTrace trace;

    LeasedJob(Lease lease, Reporter reporter, Clock clock) {
        this.key = lease.getKey();
        this.reporter = reporter;
        this.execution = new Execution(lease.getJob(), outbox, clock);
        this.trace = new JobTrace(lease);
    }

    /** {@code whenOver} runs once the queries have stopped and nothing is left to report. */
    void start(Executor threads, Runnable whenOver) {
        AtomicInteger running = new AtomicInteger(2);
        for (Runnable half : new Runnable[] {this::execute, this::report}) {
            threads.execute(() -> {
                try {
                    trace.run(half);
                } finally {
                    if (running.decrementAndGet() == 0) {
                        trace.end();
                        whenOver.run();
                    }
                }
            });
        }
    }

    /** Stops the queries, reports what is settled, and hands the rest back. */
    void release() {
        outbox.append(ReportRequest.newBuilder()
                .setReleased(Empty.getDefaultInstance())
                .build());
        execution.cancel();
    }

    /** Stops the queries, and reports no more. */
    void drop() {
        outbox.discard();
        execution.cancel();
    }

    private void execute() {
        try {
            if (!outbox.hasEnded()) {
                execution.run();
            }
        } catch (RuntimeException | Error e) {
            // Heartbeats would keep a job that never ends alive for ever.
            LOG.errorf(e, "Job %d broke", key.getJobId());
            outbox.append(Failures.end("The worker failed with " + e.getClass().getSimpleName() + "; see its log"));
        }
    }

    private void report() {
        try {
            int sequence = 1;
            for (Optional<ReportRequest.Builder> next = outbox.take(); next.isPresent(); next = outbox.take()) {
                deliver(next.get().setKey(key).setSequence(sequence++).build());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            drop();
        }
    }

    private void deliver(ReportRequest report) throws InterruptedException {
        int failures = 0;
        do {
            try {
                reporter.report(report);
                return;
            } catch (StatusRuntimeException e) {
                Status status = e.getStatus();
                if (status.getCode() == Status.Code.ABORTED) {
                    LOG.infof("Job %d was canceled, or given to another worker", key.getJobId());
                    drop();
                } else if (status.getCode() == Status.Code.INVALID_ARGUMENT) {
                    giveUp(report, status);
                } else if (failures == 0) {
                    LOG.warnf("Cannot report job %d: %s. Trying again", key.getJobId(), Master.describe(status));
                }
            }
        } while (outbox.pause(Backoff.after(failures++)));
    }

    // The same report would be refused again, so the job ends with the reason in its place.
    private void giveUp(ReportRequest refused, Status status) throws InterruptedException {
        LOG.errorf("The master refused a report of job %d: %s", key.getJobId(), Master.describe(status));
        ReportRequest failure = Failures.end("The master refused the worker's report").toBuilder()
                .setKey(key)
                .setSequence(refused.getSequence())
                .build();
        if (!failure.equals(refused)) {
            deliver(failure);
        }
        drop();
    }
}
