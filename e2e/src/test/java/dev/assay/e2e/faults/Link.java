package dev.assay.e2e.faults;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy on loopback that can cut or stall what passes. With several targets it balances connections among them. */
public final class Link implements AutoCloseable {
    private static final Duration STALL_STEP = Duration.ofMillis(20);

    /** One connection. A frozen one passes nothing ever again, not even its end. */
    private static final class Pipe {
        final Socket near;
        final Socket far;
        volatile boolean isFrozen;

        Pipe(Socket near, Socket far) {
            this.near = near;
            this.far = far;
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Pipe> pipes = ConcurrentHashMap.newKeySet();
    private final List<Integer> targets;
    private final ServerSocket listener;
    private volatile boolean isStalled;
    private int turn;

    public Link(List<Integer> targets, int firstTurn) throws IOException {
        this.targets = targets;
        this.turn = firstTurn;
        this.listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        threads.execute(this::accept);
    }

    public String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Closes the open connections. */
    void cut() {
        pipes.forEach(this::hangUp);
    }

    /** Holds back all bytes for as long as {@code meanwhile} takes, and then delivers them late. */
    void stallDuring(Runnable meanwhile) {
        isStalled = true;
        try {
            meanwhile.run();
        } finally {
            isStalled = false;
        }
    }

    /** Silences the open connections for good and tells neither end, as a firewall that forgets them does. */
    void freeze() {
        pipes.forEach(pipe -> pipe.isFrozen = true);
    }

    /** Whether the connection that a target sees from this port is one of this link's. */
    boolean carries(int port) {
        return pipes.stream().anyMatch(pipe -> pipe.far.getLocalPort() == port);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket near = listener.accept();
                Optional<Socket> far = connect();
                if (far.isEmpty()) {
                    near.close();
                    continue;
                }
                Pipe pipe = new Pipe(near, far.get());
                pipes.add(pipe);
                threads.execute(() -> copy(pipe, pipe.near, pipe.far));
                threads.execute(() -> copy(pipe, pipe.far, pipe.near));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private Optional<Socket> connect() {
        for (int tries = 0; tries < targets.size(); tries++) {
            try {
                return Optional.of(new Socket(InetAddress.getLoopbackAddress(), targets.get(turn++ % targets.size())));
            } catch (IOException down) {
                // Another target may be up.
            }
        }
        return Optional.empty();
    }

    private void copy(Pipe pipe, Socket from, Socket to) {
        byte[] buffer = new byte[16 * 1024];
        try {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            OutputStream out = to.getOutputStream();
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                waitOutStall();
                if (!pipe.isFrozen) {
                    out.write(buffer, 0, count);
                }
            }
        } catch (IOException closed) {
            // Either end may go away at any time.
        }
        waitOutStall();
        if (!pipe.isFrozen) {
            hangUp(pipe);
        }
    }

    private void waitOutStall() {
        while (isStalled) {
            Host.pause(STALL_STEP);
        }
    }

    private void hangUp(Pipe pipe) {
        pipes.remove(pipe);
        try {
            pipe.near.close();
            pipe.far.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
