package dev.assay.e2e.faults;

import dev.assay.e2e.Health;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One process of the cluster. It starts again as soon as it is killed, as under a supervisor. */
public final class Node implements AutoCloseable {
    private final String name;
    private final int port;
    private final ProcessBuilder builder;
    private Process process;
    private boolean isClosed;

    public Node(String name, int port, Path directory, List<String> command, Map<String, String> environment) {
        this.name = name;
        this.port = port;
        this.builder = Host.builder(command, environment)
                .directory(directory.toFile())
                .redirectOutput(
                        Redirect.appendTo(directory.resolve(name + ".log").toFile()));
        this.process = launch();
    }

    String name() {
        return name;
    }

    public int port() {
        return port;
    }

    public synchronized long pid() {
        return process.pid();
    }

    public synchronized boolean isAlive() {
        return process.isAlive();
    }

    synchronized void killAndRestart() {
        process.destroyForcibly().onExit().join();
        if (!isClosed) {
            process = launch();
        }
    }

    /** Stops the process for as long as {@code meanwhile} takes. */
    public void pauseDuring(Runnable meanwhile) {
        Process paused;
        synchronized (this) {
            paused = process;
            signal(paused, "STOP");
        }
        try {
            meanwhile.run();
        } finally {
            signal(paused, "CONT");
        }
    }

    boolean isReady() {
        return Health.isReady(port);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        process.destroyForcibly().onExit().join();
    }

    private synchronized void signal(Process target, String signal) {
        if (target.isAlive()) {
            Host.run(Map.of(), "sh", "-c", "kill -" + signal + " " + target.pid());
        }
    }

    private Process launch() {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
