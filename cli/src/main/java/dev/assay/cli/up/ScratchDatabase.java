package dev.assay.cli.up;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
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
        return start(PrivateDatabase.SMALL);
    }

    /** The same, with a buffer pool of this size and a redo log of a quarter of it. */
    public URI start(int mebibytes) throws IOException, InterruptedException {
        return start(List.of(
                "--innodb-buffer-pool-size=" + mebibytes + "M",
                "--innodb-log-file-size=" + mebibytes / 4 + "M",
                "--loose-innodb-redo-log-capacity=" + mebibytes / 4 + "M"));
    }

    private URI start(List<String> tuning) throws IOException, InterruptedException {
        int port = Addresses.freePort();
        PrivateDatabase database = new PrivateDatabase(state, Secrets.load(state, Map.of()), port, tuning);
        database.start(supervisor, System.getenv(), new PrintWriter(Writer.nullWriter()));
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
