package dev.assay.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.up.Home;
import dev.assay.engine.source.SourceSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A master process of the benchmark's own, from the same jar that {@code assay up} runs. */
final class BenchMaster implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private final String adminToken = UUID.randomUUID().toString();
    private final String workerToken = UUID.randomUUID().toString();
    private final Path log = Files.createTempFile("assay-bench-master", ".log");
    private final int port;
    private final Master api;
    private volatile @Nullable Process process;

    BenchMaster() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        api = Master.connect(HOST + ":" + port, adminToken);
    }

    void start(SourceSettings database) throws IOException, SQLException, InterruptedException {
        Path jar = Home.find().jar("master-svc");
        if (!Files.exists(jar)) {
            throw new CommandFailure("there is no " + jar + ". To build: mvn package -DskipTests -am -pl master-svc");
        }
        List<String> command = new ArrayList<>(List.of(
                Home.java(System.getenv()).toString(),
                "-Xmx512m",
                "-Xms512m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError"));
        String extra = System.getenv().getOrDefault("ASSAY_SERVICE_JAVA_OPTS", "");
        if (!extra.isBlank()) {
            command.addAll(List.of(extra.strip().split("\\s+")));
        }
        command.addAll(List.of("-jar", jar.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("ASSAY_"));
        builder.environment().putAll(environment(database));
        Process started = builder.start();
        process = started;
        Waiting.until("the master to start", Duration.ofMillis(200), () -> {
            String said = said();
            if (!started.isAlive()) {
                throw new CommandFailure("the master did not start:\n" + said);
            }
            return said.contains("Listening on");
        });
    }

    int port() {
        return port;
    }

    String workerToken() {
        return workerToken;
    }

    Master api() {
        return api;
    }

    ProcessHandle process() {
        return requireNonNull(process).toHandle();
    }

    /** The errors in its log, of which there should be none. */
    List<String> errors() {
        return said().lines().filter(line -> line.contains("ERROR")).toList();
    }

    @Override
    public void close() throws IOException {
        api.close();
        Process started = process;
        if (started != null) {
            started.destroyForcibly().onExit().join();
        }
        Files.deleteIfExists(log);
    }

    private String said() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, String> environment(SourceSettings database) {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        return Map.of(
                "ASSAY_PORT", Integer.toString(port),
                "ASSAY_DB_URL", "mysql://" + database.address() + "/" + database.database(),
                "ASSAY_DB_USER", database.user(),
                "ASSAY_DB_PASSWORD", database.password(),
                "ASSAY_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(key),
                "ASSAY_ADMIN_PASSWORD", UUID.randomUUID().toString(),
                "ASSAY_ADMIN_TOKEN", adminToken,
                "ASSAY_WORKER_TOKEN", workerToken,
                "ASSAY_RATE_LIMIT", "0");
    }
}
