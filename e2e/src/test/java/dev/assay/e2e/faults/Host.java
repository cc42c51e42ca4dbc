package dev.assay.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the fault test needs of its machine: programs, ports and time. */
public final class Host {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    // Below the range that the system hands out, so that no outgoing connection takes a dead process's port.
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(30_000 + (int) (ProcessHandle.current().pid() % 130) * 20);

    private Host() {}

    /** A developer's own settings must not lead the test to their own installation. */
    static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.matches("ASSAY_(?!CACHE).*"));
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs a program to its end, and returns its output. */
    static String run(Map<String, String> environment, String... command) {
        try {
            Process process = builder(List.of(command), environment).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command[0] + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String provide(Path root, String name) {
        return run(Map.of(), root.resolve("bin/provide").toString(), name).replaceFirst("(?s).*\n", "");
    }

    public static String javaTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public static int freePort() {
        while (true) {
            try (ServerSocket free =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return free.getLocalPort();
            } catch (IOException taken) {
                // The next one, then.
            }
        }
    }

    static void pause(Duration length) {
        long end = System.nanoTime() + length.toNanos();
        while (end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
            if (Thread.currentThread().isInterrupted()) {
                throw new IllegalStateException("Interrupted");
            }
        }
    }

    /** False if the condition did not come true in time. */
    static boolean await(Duration patience, BooleanSupplier condition) {
        long end = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            pause(POLL_INTERVAL);
        }
        return true;
    }

    static void require(String what, BooleanSupplier condition) {
        if (!await(Duration.ofMinutes(3), condition)) {
            throw new IllegalStateException("Gave up waiting until " + what);
        }
    }
}
