package dev.assay.runtime.telemetry;

import org.jboss.logging.MDC;

/** Puts a run's id on the log lines about it, as {@code mdc.run_id}. */
public final class RunLog {
    private static final String FIELD = "run_id";

    private RunLog() {}

    /** Zero is no run. */
    public static void within(long runId, Runnable work) {
        if (runId != 0) {
            MDC.put(FIELD, Long.toString(runId));
        }
        try {
            work.run();
        } finally {
            MDC.remove(FIELD);
        }
    }
}
