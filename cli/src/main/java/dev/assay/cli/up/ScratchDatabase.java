package dev.assay.cli.up;

import dev.assay.cli.up.Supervisor.Tier;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A private MariaDB or MySQL server in a temporary folder, for a benchmark. Closing it leaves nothing behind. */
public final class ScratchDatabase implements AutoCloseable {
    private final StateDirectory state;
    private final Supervisor supervisor;
    private final AtomicBoolean closed = new AtomicBoolean();

    public ScratchDatabase(PrintWriter progress) throws IOException {
        state = StateDirectory.open(Files.createTempDirectory("assay-bench"));
        supervisor = new Supervisor(state, progress);
    }

    /** Returns {@code mysql://USER:PASSWORD@HOST:PORT} for its administrator, once it answers. */
    public URI start() throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path home = Path.of(System.getProperty("assay.home", ".")).toAbsolutePath();
        DatabaseServer server = DatabaseServer.find(home, Optional.empty(), System.getenv());
        PrivateDatabase database = new PrivateDatabase(state, Secrets.load(state, Map.of()), port);
        database.create(server, supervisor);
        supervisor.awaitReady(List.of(supervisor.start(Tier.DATABASE, database.program(server, System.getenv()))));
        DatabaseAccount admin = database.admin();
        return URI.create("mysql://" + admin.user() + ":" + admin.password() + "@" + admin.host() + ":" + port);
    }

    @Override
    public void close() throws IOException {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            supervisor.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        state.close();
        StateDirectory.deleteTree(state.root());
    }
}
