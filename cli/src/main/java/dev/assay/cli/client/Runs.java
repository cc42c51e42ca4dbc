package dev.assay.cli.client;

import dev.assay.cli.CommandFailure;
import dev.assay.v1.GetRunProgressRequest;
import dev.assay.v1.GetSweepRequest;
import dev.assay.v1.PartitionServiceGrpc;
import dev.assay.v1.Run;
import dev.assay.v1.RunProgress;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.Sweep;
import dev.assay.v1.TriggerRunRequest;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Starts runs, and waits for them. */
public final class Runs {
    /** Runs outlive a master's restart, so a wait does too. */
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 500;
    private static final int IDS_PER_REQUEST = 1000;

    private Runs() {}

    public static List<Run> trigger(Master master, TriggerRunRequest request) {
        return master.call(RunServiceGrpc::newBlockingStub, stub -> stub.triggerRun(request))
                .getRunsList();
    }

    /** Returns when no task of the runs is queued or running. The observer sees each poll before that. */
    public static RunProgress await(Master master, List<Run> runs, Consumer<RunProgress> observer)
            throws InterruptedException {
        return awaitIds(master, runs.stream().map(Run::getId).toList(), observer);
    }

    /** The same, for any number of runs. */
    public static RunProgress awaitIds(Master master, List<Long> runIds, Consumer<RunProgress> observer)
            throws InterruptedException {
        return poll(
                () -> batches(runIds).stream()
                        .map(ids -> GetRunProgressRequest.newBuilder()
                                .addAllRunIds(ids)
                                .build())
                        .map(request ->
                                master.call(RunServiceGrpc::newBlockingStub, stub -> stub.getRunProgress(request)))
                        .reduce(RunProgress.getDefaultInstance(), Runs::sum),
                progress -> progress.getQueued() + progress.getRunning() == 0,
                observer);
    }

    /** Returns when the sweep has ended. The runs that it names may not have. */
    public static Sweep awaitSweep(Master master, long id, Consumer<Sweep> observer) throws InterruptedException {
        GetSweepRequest request = GetSweepRequest.newBuilder().setId(id).build();
        return poll(
                () -> master.call(PartitionServiceGrpc::newBlockingStub, stub -> stub.getSweep(request)),
                sweep -> sweep.getState() != Sweep.State.QUEUED && sweep.getState() != Sweep.State.RUNNING,
                observer);
    }

    /** In lists that one request can hold. */
    public static List<List<Long>> batches(List<Long> runIds) {
        return IntStream.iterate(0, from -> from < runIds.size(), from -> from + IDS_PER_REQUEST)
                .mapToObj(from -> runIds.subList(from, Math.min(runIds.size(), from + IDS_PER_REQUEST)))
                .toList();
    }

    private static <T> T poll(Supplier<T> question, Predicate<T> isOver, Consumer<T> observer)
            throws InterruptedException {
        long lastAnswer = System.nanoTime();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS)) {
            Thread.sleep(pause);
            T answer;
            try {
                answer = question.get();
            } catch (CommandFailure failure) {
                if (Refusals.isUnavailable(failure) && System.nanoTime() - lastAnswer < LONGEST_OUTAGE.toNanos()) {
                    continue;
                }
                throw failure;
            }
            if (isOver.test(answer)) {
                return answer;
            }
            lastAnswer = System.nanoTime();
            observer.accept(answer);
        }
    }

    private static RunProgress sum(RunProgress one, RunProgress other) {
        return RunProgress.newBuilder()
                .setQueued(one.getQueued() + other.getQueued())
                .setRunning(one.getRunning() + other.getRunning())
                .setSuccess(one.getSuccess() + other.getSuccess())
                .setFailed(one.getFailed() + other.getFailed())
                .setCanceled(one.getCanceled() + other.getCanceled())
                .build();
    }
}
