package dev.assay.e2e.faults;

import dev.assay.e2e.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * Two masters, two monitors and three workers as real processes. Each reaches its database or its master through a
 * link of its own, and has a wall clock of its own. The source is a second server, which no fault touches.
 */
final class Cluster implements AutoCloseable {
    static final Duration LEASE = Duration.ofSeconds(4);

    /** A service's process, its way upstream, and the file that libfaketime reads its clock's offset from. */
    record Member(Node node, Link link, Path clockFile) {
        void skew(long seconds) {
            try {
                Path draft = Files.writeString(Path.of(clockFile + ".new"), String.format(Locale.ROOT, "%+d", seconds));
                Files.move(draft, clockFile, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    final List<Member> masters = new ArrayList<>();
    final List<Member> monitors = new ArrayList<>();
    final List<Member> workers = new ArrayList<>();

    private final List<AutoCloseable> parts = new CopyOnWriteArrayList<>();
    private final String adminToken = UUID.randomUUID().toString();
    private final String workerToken = UUID.randomUUID().toString();
    private final Path root;
    private final Path directory;
    private Database metadata;
    private Database source;

    Cluster(Path root, Path directory) {
        this.root = root;
        this.directory = directory;
    }

    void start(Map<String, String> masterSettings) throws IOException {
        String given = System.getenv("ASSAY_DB_PROGRAM");
        String program = given == null ? Host.provide(root, "database") : given;
        metadata = database("metadata", program);
        source = database("shop", program);
        String fakeTime = fakeTimeLibrary();
        for (int number = 1; number <= 2; number++) {
            masters.add(withDatabase("master", number, fakeTime, masterSettings));
            monitors.add(withDatabase("monitor", number, fakeTime, Map.of()));
        }
        List<Integer> masterPorts =
                masters.stream().map(master -> master.node().port()).toList();
        for (int number = 1; number <= 3; number++) {
            Link link = own(new Link(masterPorts, number));
            workers.add(launch(
                    "worker",
                    number,
                    link,
                    fakeTime,
                    Map.of("ASSAY_SERVER", link.address(), "ASSAY_WORKER_NAME", "worker-" + number)));
        }
        awaitReady();
    }

    Database metadata() {
        return metadata;
    }

    Database source() {
        return source;
    }

    Path directory() {
        return directory;
    }

    List<Member> members() {
        return Stream.of(masters, monitors, workers).flatMap(List::stream).toList();
    }

    Member named(String name) {
        return members().stream()
                .filter(member -> member.node().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    void awaitReady() {
        for (Member member : members()) {
            Node node = member.node();
            Host.require(node.name() + " is ready", () -> {
                if (!node.isAlive()) {
                    throw new IllegalStateException(node.name() + " ended by itself; see its log in " + directory);
                }
                return node.isReady();
            });
        }
    }

    /** Runs the command against the first master, by no faulty link. */
    void assay(String... arguments) {
        Host.run(
                Map.of(
                        "ASSAY_SERVER",
                        "127.0.0.1:" + masters.get(0).node().port(),
                        "ASSAY_TOKEN",
                        adminToken,
                        "ASSAY_REBUILD",
                        "never"),
                Stream.concat(Stream.of(Build.assay()), Stream.of(arguments)).toArray(String[]::new));
    }

    @Override
    public void close() {
        for (AutoCloseable part : parts) {
            try {
                part.close();
            } catch (Exception e) {
                System.err.println("Could not stop a part of the cluster: " + e);
            }
        }
    }

    private Database database(String name, String program) throws IOException {
        Database database = Database.start(name, root, directory, program);
        parts.add(database.node());
        database.create();
        return database;
    }

    private Member withDatabase(String service, int number, String fakeTime, Map<String, String> more)
            throws IOException {
        Link link = own(new Link(List.of(metadata.node().port()), 0));
        Map<String, String> settings = new HashMap<>(more);
        settings.put("ASSAY_DB_URL", "mysql://" + link.address() + "/" + metadata.name());
        settings.put("ASSAY_DB_USER", Database.USER);
        settings.put("ASSAY_DB_PASSWORD", metadata.password());
        settings.put("ASSAY_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        settings.put("ASSAY_ADMIN_PASSWORD", UUID.randomUUID().toString());
        settings.put("ASSAY_ADMIN_TOKEN", adminToken);
        settings.put("ASSAY_LEASE_DURATION", LEASE.toSeconds() + "s");
        settings.put("ASSAY_PUBLIC_URL", "http://" + service + "-" + number + ".invalid");
        return launch(service, number, link, fakeTime, settings);
    }

    private Member launch(String service, int number, Link link, String fakeTime, Map<String, String> settings)
            throws IOException {
        String name = service + "-" + number;
        int port = Host.freePort();
        Path clockFile = Files.writeString(directory.resolve(name + ".clock"), "+0");
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("ASSAY_PORT", Integer.toString(port));
        environment.put("ASSAY_WORKER_TOKEN", workerToken);
        environment.put("LD_PRELOAD", fakeTime);
        environment.put("FAKETIME_TIMESTAMP_FILE", clockFile.toString());
        environment.put("FAKETIME_CACHE_DURATION", "1");
        // Only the wall clock is wrong on a real machine. The second setting keeps the JVM's timed waits from spinning.
        environment.put("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        environment.put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        List<String> command = new ArrayList<>(Build.service(service + "-svc", 256));
        command.addAll(1, Build.UNVERIFIED_CLASSES);
        return new Member(own(new Node(name, port, directory, command, environment)), link, clockFile);
    }

    private String fakeTimeLibrary() {
        // The program knows where its library is, but an unpacked one names the place that it was not installed to.
        String program = Host.provide(root, "faketime");
        try (Stream<Path> files = Files.find(
                Path.of(program).resolve("../../lib").normalize(),
                3,
                (path, facts) -> path.endsWith("libfaketimeMT.so.1"))) {
            return files.findFirst()
                    .orElseThrow(() -> new IllegalStateException("No libfaketime near " + program))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.add(0, part);
        return part;
    }
}
