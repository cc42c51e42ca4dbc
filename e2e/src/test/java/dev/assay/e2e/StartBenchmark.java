package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Times each service's start and a one-check scan, and reads idle memory. docs/benchmarks.md has the command. */
class StartBenchmark {
    private static final int STARTS = Build.IS_NATIVE ? 9 : 3;
    private static final int SCANS = 21;
    private static final Duration IDLE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(Build.IS_NATIVE ? 4 : 40);

    @Test
    void measure() throws IOException, InterruptedException {
        Installation installation = new Installation("start", Map.of(), "--demo");
        try (installation) {
            installation.start();
            System.out.printf("%-12s %14s %12s %10s%n", "", "median, ms", "slowest, ms", "idle, MB");
            measure(installation, "master", "master-svc", 512);
            measure(installation, "worker-1", "worker-svc", 512);
            measure(installation, "monitor", "monitor-svc", 256);
            measure(installation, "ui-bff", "ui-bff", 256);
        }
        scan(TestServer.MYSQL, installation.directory());
        scan(TestServer.POSTGRES, installation.directory());
    }

    /** Starts one more of a service beside the running one, with the same settings. */
    private static void measure(Installation installation, String name, String module, int heap)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Build.service(module, heap))
                .redirectErrorStream(true)
                .redirectOutput(installation
                        .directory()
                        .resolve("logs/more-" + name + ".log")
                        .toFile());
        for (String variable : Files.readString(proc(installation.process(name).pid(), "environ"))
                .split("\0")) {
            String[] parts = variable.split("=", 2);
            builder.environment().put(parts[0], parts[1]);
        }
        builder.environment().remove("ASSAY_WORKER_NAME");
        int port = Installation.freePorts();
        builder.environment().put("ASSAY_PORT", Integer.toString(port));
        List<Long> times = new ArrayList<>();
        String memory = "";
        for (int start = 1; start <= STARTS; start++) {
            long began = System.nanoTime();
            Process process = builder.start();
            try {
                while (!Health.isReady(port)) {
                    assertThat(process.isAlive()).as(name + " lives").isTrue();
                    LockSupport.parkNanos(POLL.toNanos());
                }
                times.add(System.nanoTime() - began);
                if (start == STARTS) {
                    Thread.sleep(IDLE.toMillis());
                    memory = residentMegabytes(process.pid());
                }
            } finally {
                process.destroy();
                process.waitFor();
            }
        }
        report(module, times, memory);
    }

    private static void scan(TestServer server, Path folder) throws IOException {
        try (TestDatabase database = server.createDatabase()) {
            database.execute("CREATE TABLE orders (email TEXT)", "INSERT INTO orders VALUES ('a@example.com')");
            Path configuration = Files.writeString(
                    folder.resolve("configuration.yml"),
                    "data_source shop: {type: %s, host: %s, port: %d, username: %s, password: '%s', database: %s}"
                            .formatted(
                                    server.product(),
                                    server.host(),
                                    server.port(),
                                    server.user(),
                                    server.password(),
                                    database.name()));
            Path checks = Files.writeString(
                    folder.resolve("checks.yml"), "checks for orders:\n  - missing_count(email) = 0\n");
            List<Long> times = new ArrayList<>();
            for (int scan = 0; scan < SCANS; scan++) {
                long began = System.nanoTime();
                Command command = Command.run(
                        Map.of(),
                        Command.ASSAY,
                        "scan",
                        "-d",
                        "shop",
                        "-c",
                        configuration.toString(),
                        checks.toString());
                times.add(System.nanoTime() - began);
                command.expect(0);
            }
            report("scan " + server.product(), times, "");
        }
    }

    private static void report(String name, List<Long> nanos, String memory) {
        List<Long> sorted =
                nanos.stream().sorted().map(time -> time / 1_000_000).toList();
        System.out.printf(
                "%-14s %12d %12d %10s%n", name, sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1), memory);
    }

    private static String residentMegabytes(long pid) throws IOException {
        String kibibytes = Files.readString(proc(pid, "status")).replaceFirst("(?s).*VmRSS:\\s+(\\d+).*", "$1");
        return Long.toString(Long.parseLong(kibibytes) * 1024 / 1_000_000);
    }

    private static Path proc(long pid, String file) {
        return Path.of("/proc", Long.toString(pid), file);
    }
}
