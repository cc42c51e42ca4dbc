package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a start needs, checked by the start's own rules. Nothing is fetched, created or started. */
public final class Prerequisites {
    private static final long ENOUGH_MEGABYTES = 500;

    private final Home home;
    private final Map<String, String> environment;
    private final Path directory;
    private final Addresses addresses;

    private interface Check {
        Finding run(String topic) throws IOException, InterruptedException;
    }

    private Prerequisites(Home home, Map<String, String> environment, Path directory, Addresses addresses) {
        this.home = home;
        this.environment = environment;
        this.directory = directory;
        this.addresses = addresses;
    }

    /** The directory and the port are those of {@code up}, and null for its defaults. */
    public static Prerequisites of(
            Home home, Map<String, String> environment, @Nullable Path directory, @Nullable Integer port) {
        return new Prerequisites(
                home,
                environment,
                Objects.requireNonNullElse(directory, Path.of(StateDirectory.DEFAULT))
                        .toAbsolutePath()
                        .normalize(),
                Addresses.of(
                        environment.getOrDefault("ASSAY_BIND", ""),
                        Objects.requireNonNullElse(port, Addresses.DEFAULT_PORT)));
    }

    public List<Finding> check() throws InterruptedException {
        return List.of(
                run("Java", this::java),
                run("Services", this::services),
                run("Database", this::database),
                run("Directory", this::stateDirectory),
                run("Ports", this::ports));
    }

    private static Finding run(String topic, Check check) throws InterruptedException {
        try {
            return check.run(topic);
        } catch (CommandFailure e) {
            return Finding.missing(topic, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return Finding.missing(topic, e.toString());
        }
    }

    private Finding java(String topic) {
        return Finding.ok(
                topic,
                home.isNativeArchive()
                        ? "not needed by the native executables"
                        : Home.java(environment).toString());
    }

    private Finding services(String topic) throws IOException {
        try {
            Service.requireBuilt(home, home.isNativeArchive());
        } catch (CommandFailure e) {
            if (home.isCheckout()) {
                return Finding.note(topic, "not built yet. 'bin/assay up' builds them");
            }
            throw e;
        }
        return Finding.ok(topic, "in " + home.root());
    }

    private Finding database(String topic) throws IOException, InterruptedException {
        Optional<DatabaseAccount> outside = DatabaseAccount.outside(environment);
        if (outside.isPresent()) {
            outside.get().requireUsable();
            return Finding.ok(topic, outside.get().toString());
        }
        Optional<DatabaseServer.Kind> kind = PrivateDatabase.kindIn(directory);
        Optional<String> advice = DatabaseServer.adviceIfFetched(home, kind, environment);
        return advice.isPresent()
                ? Finding.note(topic, "no server is installed. 'assay up' tries to fetch one. Or else, " + advice.get())
                : Finding.ok(
                        topic,
                        DatabaseServer.find(home, kind, environment).program().toString());
    }

    private Finding stateDirectory(String topic) throws IOException {
        Path existing = directory;
        while (!Files.exists(existing)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            return Finding.missing(topic, existing + " is a file, not a directory. Choose another --dir");
        }
        for (Path path : List.of(existing, directory.resolve("secrets"))) {
            if (Files.exists(path) && !Files.isWritable(path)) {
                return Finding.missing(topic, "this user may not write to " + path + ". Choose another --dir");
            }
        }
        if (StateDirectory.isInUse(directory)) {
            return Finding.ok(topic, directory + ", on which 'assay up' is running");
        }
        long freeMegabytes = existing.toFile().getUsableSpace() >> 20;
        return freeMegabytes < ENOUGH_MEGABYTES
                ? Finding.note(topic, directory + " has only " + freeMegabytes + " MB free. Make room on its disk")
                : Finding.ok(topic, directory + (existing.equals(directory) ? "" : ", which 'assay up' creates"));
    }

    private Finding ports(String topic) {
        if (StateDirectory.isInUse(directory)) {
            return Finding.ok(topic, "the running 'assay up' has them");
        }
        addresses.requireFree(1, environment.getOrDefault("ASSAY_DB_URL", "").isBlank());
        return Finding.ok(topic, addresses.ui() + " to " + addresses.worker(1) + " are free");
    }
}
