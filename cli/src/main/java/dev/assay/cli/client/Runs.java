package dev.assay.cli.client;

import dev.assay.cli.CommandFailure;
import dev.assay.v1.GetRunProgressRequest;
import dev.assay.v1.Run;
import dev.assay.v1.RunProgress;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.TriggerRunRequest;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Starts runs, and waits for them. */
public final class Runs {
    /** Runs outlive a master's restart, so a wait does too. */
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private Runs() {}

    public static List<Run> trigger(Master master, TriggerRunRequest request) {
        return master.call(RunServiceGrpc::newBlockingStub, stub -> stub.triggerRun(request))
                .getRunsList();
    }

    /** Returns when no task of the runs is queued or running. The observer sees each poll before that. */
    public static RunProgress await(Master master, List<Run> runs, Consumer<RunProgress> observer)
            throws InterruptedException {
        GetRunProgressRequest request = GetRunProgressRequest.newBuilder()
                .addAllRunIds(runs.stream().map(Run::getId).toList())
                .build();
        long lastAnswer = System.nanoTime();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS)) {
            Thread.sleep(pause);
            RunProgress progress;
            try {
                progress = master.call(RunServiceGrpc::newBlockingStub, stub -> stub.getRunProgress(request));
            } catch (CommandFailure failure) {
                if (Refusals.isUnavailable(failure) && System.nanoTime() - lastAnswer < LONGEST_OUTAGE.toNanos()) {
                    continue;
                }
                throw failure;
            }
            if (progress.getQueued() + progress.getRunning() == 0) {
                return progress;
            }
            lastAnswer = System.nanoTime();
            observer.accept(progress);
        }
    }
}
