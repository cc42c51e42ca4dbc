package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "up",
        description = "Start a metadata database and the four services, until Ctrl-C.",
        sortOptions = false,
        footer = "%nASSAY_DB_URL, ASSAY_DB_USER and ASSAY_DB_PASSWORD select an outside database.")
public final class UpCommand implements Callable<Integer> {
    private static final int MOST_WORKERS = 64;

    @Spec
    CommandSpec spec;

    @Option(names = "--demo", description = "Add a small shop with planted faults and 30 days of results.")
    boolean demo;

    @Option(names = "--native", description = "Run the native executables in place of the jars.")
    boolean nativeImages;

    @Option(names = "--dir", paramLabel = "D", description = "Where all state is kept. Default: .assay")
    Path directory = Path.of(StateDirectory.DEFAULT);

    @Option(
            names = "--port",
            paramLabel = "P",
            description = "The web app's port. The master's is P+1, and the rest are within P+9. Default: 8080")
    int port = Addresses.DEFAULT_PORT;

    @Option(names = "--workers", paramLabel = "N", description = "How many workers to start. Default: 1")
    int workers = 1;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where the web app and the master listen. Default: ASSAY_BIND, or else 127.0.0.1")
    String bind = System.getenv().getOrDefault("ASSAY_BIND", Addresses.LOOPBACK);

    @Option(names = "--rotate-key", description = "Make a new encryption key, and move all stored secrets to it.")
    boolean rotatesKey;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter progress = spec.commandLine().getErr();
        // The driver would print each refused probe of a database that is still starting.
        System.setProperty("mariadb.logging.disable", "true");
        try {
            Installation.Options options = options();
            try (StateDirectory state = StateDirectory.open(directory)) {
                Supervisor supervisor = new Supervisor(state, progress);
                Thread onSignal = new Thread(() -> stopAndExit(supervisor, progress), "stop");
                Runtime.getRuntime().addShutdownHook(onSignal);
                try {
                    new Installation(options, state, supervisor, progress).start();
                    announce(options.addresses(), state);
                    new CountDownLatch(1).await();
                } finally {
                    stopAfterFailure(supervisor, onSignal);
                }
            }
        } catch (IOException | SQLException e) {
            throw new CommandFailure("could not start: " + e, e);
        }
        return 0;
    }

    private Installation.Options options() throws IOException {
        Addresses addresses = Addresses.of(bind, port);
        int fewestWorkers = demo ? 1 : 0;
        if (workers < fewestWorkers || workers > MOST_WORKERS) {
            throw new CommandFailure(
                    "--workers must be from " + fewestWorkers + " to " + MOST_WORKERS + ", not " + workers);
        }
        Home home = Home.find();
        boolean isNative = nativeImages || home.isNativeArchive();
        Service.requireBuilt(home, isNative);
        return new Installation.Options(home, System.getenv(), addresses, workers, demo, isNative, rotatesKey);
    }

    private void announce(Addresses addresses, StateDirectory state) {
        String tokenFile = state.resolve("admin.token").toString().replace("'", "'\\''");
        boolean hasTls = Environments.hasTls(System.getenv());
        PrintWriter out = spec.commandLine().getOut();
        out.println("Assay is ready at " + addresses.url(hasTls));
        out.println("  Sign in as admin. The first password is in " + state.resolve("admin.password"));
        out.println("  For apply, run and get:");
        out.println("    export ASSAY_SERVER=" + (hasTls ? "https://" : "") + addresses.server()
                + " ASSAY_TOKEN=$(cat '" + tokenFile + "')");
        out.println("  Ctrl-C stops it, and the data stays.");
    }

    private static void stopAndExit(Supervisor supervisor, PrintWriter progress) {
        progress.println("Stopping");
        try {
            supervisor.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        progress.println("Assay has stopped");
        // A signal is the ordinary way to end, so the exit code is not the JVM's 128 plus its number.
        Runtime.getRuntime().halt(0);
    }

    private static void stopAfterFailure(Supervisor supervisor, Thread onSignal) throws InterruptedException {
        supervisor.stop();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyExiting) {
            // A signal cut the start short, which is no failure to report.
            onSignal.join();
        }
    }
}
