package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The processes of one installation. */
final class Supervisor {
    /** In the order of stopping: workers drain while they can still report, and the database goes last. */
    enum Tier {
        CLIENTS,
        SERVERS,
        DATABASE
    }

    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final Duration LEFTOVER_GRACE = Duration.ofSeconds(30);
    private static final long POLL_MILLIS = 100;

    private final StateDirectory state;
    private final PrintWriter progress;
    private final Map<Tier, List<Child>> tiers = new EnumMap<>(Tier.class);
    private volatile boolean stopping;

    Supervisor(StateDirectory state, PrintWriter progress) {
        this.state = state;
        this.progress = progress;
    }

    synchronized Child start(Tier tier, Program program) {
        requireRunning();
        Child child = new Child(program, state, progress);
        tiers.computeIfAbsent(tier, unused -> new ArrayList<>()).add(child);
        child.start();
        return child;
    }

    /** Runs a step of the set-up to its end, unless a stop comes first. */
    void runToEnd(ProcessBuilder step, String purpose, Path log) throws IOException, InterruptedException {
        Process process;
        synchronized (this) {
            requireRunning();
            process = step.start();
        }
        if (process.waitFor() != 0) {
            throw new CommandFailure("could not " + purpose + ". " + LogExcerpt.of(log));
        }
    }

    void awaitReady(List<Child> children) throws InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        for (Child awaited : children) {
            while (!awaited.isReady()) {
                requireRunning();
                for (Child child : children) {
                    child.startFailure().ifPresent(failure -> {
                        throw new CommandFailure(failure);
                    });
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new CommandFailure("%s was not ready within %d minutes. %s"
                            .formatted(
                                    awaited.name(), START_LIMIT.toMinutes(), LogExcerpt.of(state.log(awaited.name()))));
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    synchronized void stop() throws InterruptedException {
        stopping = true;
        for (List<Child> tier : tiers.values()) {
            tier.forEach(Child::askToStop);
            for (Child child : tier) {
                child.awaitStop();
            }
        }
        // What remains is a step of the set-up, which the next start does again.
        List<ProcessHandle> steps = ProcessHandle.current().descendants().toList();
        steps.forEach(ProcessHandle::destroyForcibly);
        awaitEnd(steps);
    }

    /** Ends what an earlier {@code up} left when it was killed. */
    void stopLeftovers() throws IOException, InterruptedException {
        List<Path> pidFiles;
        try (Stream<Path> files = Files.list(state.resolve("pids"))) {
            pidFiles = files.filter(file -> file.toString().endsWith(".pid")).toList();
        }
        List<ProcessHandle> leftovers = new ArrayList<>();
        for (Path file : pidFiles) {
            String pid = Files.readString(file).strip();
            if (pid.matches("[0-9]{1,18}")) {
                ProcessHandle.of(Long.parseLong(pid)).filter(this::isOurs).ifPresent(leftovers::add);
            }
        }
        if (!leftovers.isEmpty()) {
            progress.println("Stopping " + leftovers.size() + " processes that an earlier start left");
            leftovers.forEach(ProcessHandle::destroy);
            awaitEnd(leftovers);
            leftovers.forEach(ProcessHandle::destroyForcibly);
            awaitEnd(leftovers);
        }
        for (Path file : pidFiles) {
            Files.delete(file);
        }
    }

    /** The id in an old file may have passed to another program. Every child has our temporary folder in its flags. */
    private boolean isOurs(ProcessHandle process) {
        return process.info().arguments().stream()
                .flatMap(Arrays::stream)
                .anyMatch(argument -> argument.endsWith("tmpdir=" + state.resolve("tmp")));
    }

    private static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
        long deadline = System.nanoTime() + LEFTOVER_GRACE.toNanos();
        // A process that has ended but was not reaped still counts as alive, but has no command.
        while (processes.stream().anyMatch(process -> process.info().command().isPresent())
                && System.nanoTime() - deadline < 0) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    private void requireRunning() {
        if (stopping) {
            throw new CommandFailure("stopped while starting");
        }
    }
}
