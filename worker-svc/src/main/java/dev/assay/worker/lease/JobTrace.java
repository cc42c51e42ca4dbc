package dev.assay.worker.lease;

import dev.assay.runtime.telemetry.RunLog;
import dev.assay.runtime.telemetry.Traces;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Job;
import dev.assay.v1.Lease;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** One try at a job, as the log and the traces show it. */
final class JobTrace {
    private static final Logger LOG = Logger.getLogger(JobTrace.class);

    private final long runId;
    private final String subject;
    private final Span span;
    private final long startNanos = System.nanoTime();

    JobTrace(Lease lease) {
        Job job = lease.getJob();
        String kind = job.getKindCase().name().toLowerCase(Locale.ROOT);
        CheckJob run = job.hasCheckPartition() ? job.getCheckPartition() : job.getRunChecks();
        String dataset = (job.hasSweep() ? job.getSweep().getDataset() : run.getDataset()).getDatasetName();
        runId = run.getRunId();
        subject = "Job %d (%s on %s)"
                .formatted(
                        lease.getKey().getJobId(),
                        kind,
                        dataset.isEmpty() ? job.getDataSource().getName() : dataset);
        span = Traces.span(kind)
                .setNoParent()
                .setAttribute("assay.run.id", runId)
                .setAttribute("assay.source", job.getDataSource().getName())
                .setAttribute("assay.dataset", dataset)
                .startSpan();
    }

    /** Runs a part of the job, on any thread. */
    void run(Runnable part) {
        RunLog.within(runId, Context.root().with(span).wrap(part));
    }

    void end() {
        span.end();
        RunLog.within(
                runId,
                () -> LOG.infof(
                        "%s ended after %d ms",
                        subject, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos)));
    }
}
