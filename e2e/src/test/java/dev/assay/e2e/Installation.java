package dev.assay.e2e;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** An {@code assay up}, used as a person would use it. Its state and logs stay in {@code target} for a look. */
final class Installation implements AutoCloseable {
    /** Below the range that the system hands out, so that no outgoing connection takes a port first. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(10_000 + (int) (ProcessHandle.current().pid() % 700) * 10);

    private final Path directory;
    private final Map<String, String> environment;
    private final List<String> flags;
    private int port;
    private Process process;

    Installation(String name, Map<String, String> environment, String... flags) throws IOException {
        // Longer than a socket's path may be, and with a space, as a user's folder may be.
        Path parent = Files.createTempDirectory(Path.of("target").toAbsolutePath(), name + "-");
        this.directory = parent.resolve("a long name ".repeat(9) + "state");
        this.environment = environment;
        this.flags = List.of(flags);
    }

    static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(3))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1));
    }

    /** The first of ten free ports. */
    static int freePorts() {
        while (true) {
            int first = NEXT_PORT.getAndAdd(10);
            if (IntStream.range(first, first + 10).allMatch(Installation::isFree)) {
                return first;
            }
        }
    }

    /** Starts on ports of its own, other ones each time. */
    void start() throws IOException {
        port = freePorts();
        ProcessBuilder builder = Command.builder(environment, Command.ASSAY, Build.up(directory, port, flags));
        if (Build.IS_NATIVE) {
            // As bin/assay does: tests that run as a background job hand down an ignored SIGINT.
            builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        }
        process = builder.redirectErrorStream(true)
                .redirectOutput(directory.resolveSibling("up.log").toFile())
                .start();
        await().pollInterval(Duration.ofMillis(200))
                .until(() -> !process.isAlive() || output().contains("Assay is ready"));
        assertThat(output()).contains("Assay is ready", url());
    }

    /** Ends it as Ctrl-C does. */
    int interrupt() throws InterruptedException {
        Command.run(Map.of(), "sh", "-c", "kill -INT " + process.pid()).expect(0);
        assertThat(process.waitFor(2, MINUTES)).as("ended after:%n%s", output()).isTrue();
        return process.exitValue();
    }

    Command assay(String... arguments) {
        return assay(Map.of(), arguments);
    }

    Command assay(Map<String, String> variables, String... arguments) {
        Map<String, String> all = new HashMap<>(Map.of("ASSAY_SERVER", server(), "ASSAY_TOKEN", read("admin.token")));
        environment.forEach((name, value) -> {
            if (name.startsWith("ASSAY_TLS_")) {
                all.put(name, value);
            }
        });
        all.putAll(variables);
        return Command.run(all, Command.ASSAY, arguments);
    }

    Command get(String kind, String dataset) {
        return assay("get", kind, "--dataset", dataset, "--json").expect(0);
    }

    Command apply(String content, String... more) throws IOException {
        Path folder = Files.createTempDirectory(directory.getParent(), "apply");
        Path file = Files.writeString(folder.resolve("assay.yml"), content);
        List<String> arguments = new ArrayList<>(List.of("apply", "-f", file.toString()));
        arguments.addAll(List.of(more));
        return assay(Sources.PASSWORDS, arguments.toArray(String[]::new));
    }

    /** What makes a second installation a part of this one. */
    Map<String, String> sharedMetadata() {
        Map<String, String> shared = new HashMap<>(environment);
        shared.put("ASSAY_DB_URL", "mysql://127.0.0.1:" + (port + 2) + "/assay");
        shared.put("ASSAY_DB_USER", "assay");
        shared.put("ASSAY_DB_PASSWORD", read("secrets/db.password"));
        shared.put("ASSAY_ENCRYPTION_KEY", read("secrets/encryption.key"));
        shared.put("ASSAY_ADMIN_TOKEN", read("admin.token"));
        shared.put("ASSAY_PUBLIC_URL", url());
        return shared;
    }

    ProcessHandle process(String name) {
        return ProcessHandle.of(Long.parseLong(read("pids/" + name + ".pid"))).orElseThrow();
    }

    List<ProcessHandle> processes() {
        return process.descendants().toList();
    }

    Path directory() {
        return directory;
    }

    String url() {
        return address(0);
    }

    /** The service whose port is this far after the web app's. */
    String address(int offset) {
        return (environment.containsKey("ASSAY_TLS_CERT") ? "https" : "http") + "://127.0.0.1:" + (port + offset);
    }

    String server() {
        return "127.0.0.1:" + (port + 1);
    }

    String output() {
        return read(directory.resolveSibling("up.log").toString());
    }

    String read(String file) {
        try {
            return Files.readString(directory.resolve(file)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    private static boolean isFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
