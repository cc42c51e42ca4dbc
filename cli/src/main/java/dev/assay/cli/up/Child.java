package dev.assay.cli.up;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One process, with its log and pid file, started again whenever it dies. */
final class Child {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final Duration STEADY = Duration.ofSeconds(20);
    private static final long LOG_LIMIT = 20 << 20;

    private final Program program;
    private final StateDirectory state;
    private final PrintWriter progress;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread keeper;

    private @Nullable Process process;
    private volatile boolean wasReady;
    private volatile @Nullable String startFailure;

    Child(Program program, StateDirectory state, PrintWriter progress) {
        this.program = program;
        this.state = state;
        this.progress = progress;
        this.keeper = new Thread(this::keepRunning, program.name());
    }

    String name() {
        return program.name();
    }

    void start() {
        keeper.start();
    }

    boolean isReady() {
        if (!wasReady && program.isReady().getAsBoolean()) {
            wasReady = true;
        }
        return wasReady;
    }

    /** Why it ended before it was ever ready. Another try would end alike, so there is none. */
    Optional<String> startFailure() {
        return Optional.ofNullable(startFailure);
    }

    synchronized void askToStop() {
        stopping.countDown();
        if (process != null) {
            process.destroy();
        }
    }

    void awaitStop() throws InterruptedException {
        // One that never served has nothing to finish.
        Duration grace = wasReady ? program.grace() : FIRST_PAUSE.multipliedBy(5);
        keeper.join(grace.toMillis());
        if (keeper.isAlive()) {
            progress.println(name() + " did not end within " + grace.toSeconds() + " s, and is killed");
            kill();
            keeper.join();
        }
    }

    private synchronized void kill() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private void keepRunning() {
        Duration pause = FIRST_PAUSE;
        try {
            while (true) {
                long started = System.nanoTime();
                String ending = runOnce();
                if (stopping.getCount() == 0) {
                    return;
                }
                if (!wasReady) {
                    startFailure = name() + " " + ending + " while starting. " + LogExcerpt.of(state.log(name()));
                    return;
                }
                if (System.nanoTime() - started > STEADY.toNanos()) {
                    pause = FIRST_PAUSE;
                }
                progress.printf(
                        "%s %s; restarting it in %d s. Its log is %s%n",
                        name(), ending, pause.toSeconds(), state.log(name()));
                if (stopping.await(pause.toMillis(), MILLISECONDS)) {
                    return;
                }
                pause = Duration.ofSeconds(Math.min(2 * pause.toSeconds(), LONGEST_PAUSE.toSeconds()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String runOnce() throws InterruptedException {
        String pidFile = "pids/" + name() + ".pid";
        try {
            Process started = launch();
            if (started == null) {
                return "was stopped";
            }
            try {
                state.write(pidFile, Long.toString(started.pid()));
            } catch (IOException e) {
                progress.println("cannot write " + state.resolve(pidFile) + ": " + e.getMessage());
            }
            int code = started.waitFor();
            Files.deleteIfExists(state.resolve(pidFile));
            return "exited with code " + code;
        } catch (IOException e) {
            return "could not run (" + e.getMessage() + ")";
        }
    }

    private synchronized @Nullable Process launch() throws IOException {
        if (stopping.getCount() == 0) {
            return null;
        }
        Path log = state.log(name());
        if (Files.exists(log) && Files.size(log) > LOG_LIMIT) {
            Files.move(log, log.resolveSibling(name() + ".log.1"), REPLACE_EXISTING);
        }
        List<String> command = new ArrayList<>(wrappers());
        command.addAll(program.command());
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(state.resolve("tmp").toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment().putAll(program.environment());
        process = builder.start();
        return process;
    }

    /**
     * With its own session a child misses the terminal's Ctrl-C, and so can be stopped in order. With a parent-death
     * signal it ends even if this process is killed. That signal follows the starting thread, which is why the keeper
     * both starts the child and waits for it.
     */
    private static List<String> wrappers() {
        List<String> both = List.of("setsid", "setpriv", "--pdeathsig", "TERM", "--");
        List<String> trial = new ArrayList<>(both);
        trial.add("true");
        try {
            return new ProcessBuilder(trial).start().waitFor() == 0 ? both : List.of();
        } catch (IOException e) {
            return List.of();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }
}
