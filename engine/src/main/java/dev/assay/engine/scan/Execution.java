package dev.assay.engine.scan;

import dev.assay.engine.source.Cancellation;
import dev.assay.engine.source.SourceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/**
 * Runs a plan. Steps work on their own threads and hand back events; the caller's thread alone does the bookkeeping and
 * talks to the listener.
 */
final class Execution {
    private final ScanListener listener;
    private final Cancellation cancellation;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Answers answers = new Answers();
    private final Map<Probe, List<Waiting>> waitingChecks = new HashMap<>();
    private final Map<Probe, List<Step>> waitingSteps = new HashMap<>();
    private final Deque<Supplier<Runnable>> ready = new ArrayDeque<>();
    private final List<Supplier<Runnable>> samples = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "assay-scan");
        thread.setDaemon(true);
        return thread;
    });
    private int running;

    private record Waiting(PlannedCheck check, Set<Probe> unanswered) {}

    Execution(ScanListener listener, Cancellation cancellation) {
        this.listener = listener;
        this.cancellation = cancellation;
    }

    /** From any thread. */
    void log(StatementRun statement) {
        events.add(() -> listener.onStatement(statement));
    }

    void run(List<PlannedCheck> checks, Sampler sampler, int parallelism) {
        boolean finished = false;
        try {
            List<PlannedCheck> settled = new ArrayList<>();
            for (PlannedCheck check : checks) {
                Waiting waiting =
                        new Waiting(check, new HashSet<>(check.evaluation().probes()));
                waiting.unanswered()
                        .forEach(probe -> waitingChecks
                                .computeIfAbsent(probe, any -> new ArrayList<>())
                                .add(waiting));
                if (waiting.unanswered().isEmpty()) {
                    settled.add(check);
                }
            }
            for (Step step : Step.of(checks)) {
                step.after()
                        .ifPresentOrElse(
                                probe -> waitingSteps
                                        .computeIfAbsent(probe, any -> new ArrayList<>())
                                        .add(step),
                                () -> enqueue(step, sampler));
            }
            report(settled, sampler);
            drain(parallelism);
            ready.addAll(samples);
            drain(parallelism);
            finished = true;
        } finally {
            if (!finished) {
                cancellation.cancel();
            }
            threads.shutdown();
        }
    }

    private void drain(int parallelism) {
        while (running > 0 || (!ready.isEmpty() && !cancellation.isCanceled())) {
            if (running < parallelism && !ready.isEmpty() && !cancellation.isCanceled()) {
                start(ready.remove());
                continue;
            }
            try {
                events.take().run();
            } catch (InterruptedException e) {
                cancellation.cancel();
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    /** Does the work on another thread, and what it returns on this one. */
    private void start(Supplier<Runnable> work) {
        running++;
        CompletableFuture<Runnable> done = CompletableFuture.supplyAsync(work, threads);
        CompletableFuture<Runnable> unused = done.whenComplete((then, failure) -> events.add(() -> {
            running--;
            done.join().run();
        }));
    }

    private void enqueue(Step step, Sampler sampler) {
        ready.add(() -> {
            try {
                step.run(answers, threads);
            } catch (RuntimeException e) {
                SourceException failure = BrokenCheck.from(e);
                String sql = step.describe(List.of()).sql();
                step.probes().forEach(probe -> answers.fail(probe, sql, failure));
            }
            return () -> settle(step, sampler);
        });
    }

    private void settle(Step step, Sampler sampler) {
        List<PlannedCheck> settled = new ArrayList<>();
        for (Probe probe : step.probes()) {
            waitingSteps.getOrDefault(probe, List.of()).forEach(next -> enqueue(next, sampler));
            for (Waiting waiting : waitingChecks.getOrDefault(probe, List.of())) {
                if (waiting.unanswered().remove(probe) && waiting.unanswered().isEmpty()) {
                    settled.add(waiting.check());
                }
            }
        }
        settled.sort(Comparator.comparingInt(PlannedCheck::index));
        report(settled, sampler);
    }

    private void report(List<PlannedCheck> settled, Sampler sampler) {
        List<Outcome> outcomes = new ArrayList<>();
        for (PlannedCheck check : settled) {
            for (Outcome outcome : check.outcomes(answers)) {
                if (outcome.failure() != SourceException.Kind.CANCELED) {
                    outcomes.add(outcome);
                }
                PlannedCheck part = check.inSegment(outcome.segment());
                if (sampler.wants(part, outcome)) {
                    sampler.expectOne();
                    samples.add(() -> sample(part, outcome, sampler));
                }
            }
        }
        if (!outcomes.isEmpty()) {
            listener.onOutcomes(List.copyOf(outcomes));
        }
    }

    private Runnable sample(PlannedCheck check, Outcome outcome, Sampler sampler) {
        try {
            Sample sample = sampler.fetch(check);
            return () -> listener.onSample(outcome, sample);
        } catch (SourceException e) {
            // The verdict stands without its sample, and the statement's record has the error.
            return () -> {};
        }
    }
}
