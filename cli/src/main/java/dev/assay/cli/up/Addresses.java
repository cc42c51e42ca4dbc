package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Where each process listens. Only the web app and the master use {@code bind}; the rest stay on loopback. */
record Addresses(String bind, int ui) {
    static final String LOOPBACK = "127.0.0.1";
    static final int DEFAULT_PORT = 8080;
    private static final int SPAN = 9;

    static Addresses of(String bind, int port) {
        if (port < 1 || port > 65535 - SPAN) {
            throw new CommandFailure("--port must be from 1 to " + (65535 - SPAN) + ", not " + port);
        }
        return new Addresses(bind.isBlank() ? LOOPBACK : bind, port);
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    int master() {
        return ui + 1;
    }

    int database() {
        return ui + 2;
    }

    int monitor() {
        return ui + 3;
    }

    /** A worker listens only for health probes, so those past the range take any free port, which zero asks for. */
    int worker(int number) {
        return 3 + number <= SPAN ? ui + 3 + number : 0;
    }

    /** The host at which this machine reaches the web app and the master, as it stands in a URL. */
    String host() {
        if (bind.equals("0.0.0.0") || bind.equals("::")) {
            return LOOPBACK;
        }
        return bind.contains(":") ? "[" + bind + "]" : bind;
    }

    String server() {
        return host() + ":" + master();
    }

    String url(boolean hasTls) {
        return (hasTls ? "https://" : "http://") + host() + ":" + ui;
    }

    void requireFree(int workers, boolean withDatabase) {
        if (!canListen(bind, 0)) {
            throw new CommandFailure("--bind: '" + bind + "' is not an address of this machine");
        }
        requireFree(bind, ui, "the web app");
        requireFree(bind, master(), "the master");
        if (withDatabase) {
            requireFree(LOOPBACK, database(), "the database");
        }
        requireFree(LOOPBACK, monitor(), "the monitor");
        for (int number = 1; number <= workers; number++) {
            requireFree(LOOPBACK, worker(number), "worker " + number);
        }
    }

    private void requireFree(String host, int port, String purpose) {
        if (!canListen(host, port)) {
            throw new CommandFailure(
                    "port %d, for %s, is already in use%s. Assay takes ports %d to %d: free it, or choose another --port"
                            .formatted(port, purpose, port < 1024 ? " or needs root" : "", ui, ui + SPAN));
        }
    }

    private static boolean canListen(String host, int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getByName(host), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
